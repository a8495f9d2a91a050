//===- KernelOptimizer.h - Attempts at one kernel ---------------*- C++ -*-===//

#ifndef GPUOPT_PIPELINE_KERNELOPTIMIZER_H
#define GPUOPT_PIPELINE_KERNELOPTIMIZER_H

#include "gpuopt/Pipeline/Stages.h"
#include "gpuopt/Target/Probe.h"

namespace gpuopt {

/// What the kernels of one module share.
struct ModuleState {
  /// Missing without ptxas; Unchecked then says why.
  std::optional<Probe> Checker;
  std::string Unchecked;
  /// How many more instructions may be compiled for attempts that then fail.
  /// Each success earns more.
  int64_t Patience = 0;

  ModuleState(const llvm::Module &M,
              std::optional<llvm::OptimizationLevel> PendingLevel);
};

/// Runs all the stages on \p Kernel and has ptxas check the result. Restores
/// the kernel, and returns false, if it did not gain or no longer fits.
bool optimizeKernel(Function &Kernel, llvm::FunctionAnalysisManager &FAM,
                    ModuleState &State);

/// The architecture to plan \p F for.
const Architecture &architectureOf(const Function &F);

} // namespace gpuopt

#endif // GPUOPT_PIPELINE_KERNELOPTIMIZER_H
