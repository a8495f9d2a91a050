//===- ModuleState.h - What a module's kernels share ------------*- C++ -*-===//

#ifndef GPUOPT_PIPELINE_MODULESTATE_H
#define GPUOPT_PIPELINE_MODULESTATE_H

#include "gpuopt/Plan/CostModel.h"
#include "gpuopt/Plan/Profile.h"
#include "gpuopt/Plan/RegisterLimits.h"
#include "gpuopt/Target/Architecture.h"
#include "gpuopt/Target/Probe.h"
#include "gpuopt/Transforms/Calls.h"
#include "llvm/IR/Module.h"

namespace gpuopt {

/// Marks a kernel that gpuopt has changed or made, so that a second run skips
/// it.
constexpr StringRef OptimizedAttribute = "gpuopt-optimized";

/// Marks one whose body is no longer that of plain clang.
constexpr StringRef RewrittenAttribute = "gpuopt-rewritten";

/// How much more may be compiled for attempts that then fail. Each success
/// earns more.
class Patience {
public:
  explicit Patience(const llvm::Module &M);

  Error check() const;
  void reward(const Function &Kept) { Left += 2 * costOf(Kept); }
  void charge(const Function &Undone) { Left -= costOf(Undone); }

private:
  static int64_t costOf(const Function &F);

  /// In instructions.
  int64_t Left;
};

struct ModuleState {

  Settings Asked;
  Probe Compiler;
  /// If it is missing, Unchecked says why.
  std::optional<Ptxas> Assembler;
  std::string Unchecked;
  Patience ForKernels;
  /// Apart, so that no variant costs a kernel its own transforms.
  Patience ForVariants;
  /// What each kernel becomes without gpuopt.
  DenseMap<const Function *, PTXModule> Plain;
  /// What each kernel needs, as its last accepted change left it.
  DenseMap<const Function *, Resources> Known;
  /// The cycles of each kernel that the stages have changed.
  DenseMap<const Function *, PerScenario<double>> Predicted;
  Specializer Callees;
  SmallVector<Function *> PinnedCallees;
  Profile Measured;

  ModuleState(const llvm::Module &M, const Probe &Compiler);

  bool canMeasure(const Function &Kernel) const;
  /// Asks ptxas about a changed kernel, and refuses if that fails.
  Expected<Resources> measure(const Function &Kernel) const;
  /// Likewise for one without pending changes, but only the first time.
  Expected<Resources> resourcesOf(const Function &Kernel);
  /// The first call for a kernel must come before its code changes.
  Expected<PTXModule> plainCodeOf(const Function &Kernel);

  /// The budgets under its own name of a kernel that needs \p Registers.
  RegisterLimits limitsOf(const Function &Kernel, unsigned Registers);

  /// Erases the copies of callees that nothing calls, and returns the others.
  SmallVector<Function *>
  eraseUnusedCallees(llvm::FunctionAnalysisManager &FAM);
};

/// How clang will assemble the kernels of \p M, if there are any.
std::optional<AssemblerJob> findAssemblerJob(const llvm::Module &M);

/// The architecture to plan \p F for.
const Architecture &architectureOf(const Function &F);

/// Hands \p Registers to ptxas as the `.maxnreg` of \p Kernel.
void setRegisterCap(Function &Kernel, unsigned Registers);

} // namespace gpuopt

#endif // GPUOPT_PIPELINE_MODULESTATE_H
