//===- Stages.h - The stages, in their order --------------------*- C++ -*-===//

#ifndef GPUOPT_PIPELINE_STAGES_H
#define GPUOPT_PIPELINE_STAGES_H

#include "gpuopt/Pipeline/Remarks.h"
#include "gpuopt/Plan/KernelPlanner.h"
#include "gpuopt/Transforms/Cleanup.h"

namespace gpuopt {

/// ptxas compiles a changed kernel twice, so this bounds the compile time.
constexpr unsigned MaxOptimizedInstructions = 3000;

/// What the stages of one attempt at a kernel share.
struct Attempt {
  Function &Kernel;
  llvm::FunctionAnalysisManager &FAM;
  PlanningContext Planning;
  RegisterLimits Limits;

  Remarks Log = {};
  /// The predicted cycles of the kernel before any stage, and after the last.
  PerScenario<double> Before = {};
  PerScenario<double> After = {};
  unsigned Budget = 0;
  /// Why the budget is no larger.
  StringRef BudgetLimit = {};
  /// Whether a stage did more than canonicalise.
  bool Transformed = false;
  /// Whether one did what LLVM and ptxas cannot, such as overcome aliasing.
  bool BeyondLLVM = false;
};

struct Stage {
  /// Runs alone as "gpuopt-<Name>".
  StringRef Name;
  void (*Run)(Attempt &);
};

ArrayRef<Stage> allStages();

/// Runs \p Stages, after the first of allStages(), which they all rely on.
void runStages(ArrayRef<Stage> Stages, Attempt &A);

/// With -gpuopt-verify, stops if stage \p Name has broken \p Kernel.
void verifyAfter(StringRef Name, const Function &Kernel);

} // namespace gpuopt

#endif // GPUOPT_PIPELINE_STAGES_H
