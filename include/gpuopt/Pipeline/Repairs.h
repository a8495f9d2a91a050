//===- Repairs.h - Fixes for what LLVM leaves slow --------------*- C++ -*-===//
//
// Unlike a stage, a repair needs no model of the launch. It takes work away,
// and is kept if ptxas finds that it has cost nothing.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_PIPELINE_REPAIRS_H
#define GPUOPT_PIPELINE_REPAIRS_H

#include "gpuopt/Pipeline/Remarks.h"
#include "gpuopt/Plan/Settings.h"
#include "gpuopt/Transforms/Calls.h"
#include "llvm/IR/PassManager.h"

namespace gpuopt {

/// What the repairs of one kernel share.
struct RepairJob {
  Function &Kernel;
  llvm::FunctionAnalysisManager &FAM;
  const Settings &Asked;
  Specializer &Callees;

  Remarks Log = {};

  /// The repairs that changed something.
  SmallVector<Feature> Applied = {};
};

struct Repair {
  /// Runs alone as "gpuopt-<Name>".
  StringRef Name;
  Feature Switch;
  bool (*Run)(RepairJob &);
};

ArrayRef<Repair> allRepairs();
/// Those that run before the stages, and those that run after them.
ArrayRef<Repair> earlyRepairs();
ArrayRef<Repair> lateRepairs();

void runRepairs(ArrayRef<Repair> Repairs, RepairJob &Job);

} // namespace gpuopt

#endif // GPUOPT_PIPELINE_REPAIRS_H
