//===- KernelOptimizer.h - Attempts at one kernel ---------------*- C++ -*-===//

#ifndef GPUOPT_PIPELINE_KERNELOPTIMIZER_H
#define GPUOPT_PIPELINE_KERNELOPTIMIZER_H

#include "gpuopt/Pipeline/ModuleState.h"
#include "gpuopt/Pipeline/Stages.h"

namespace gpuopt {

/// Runs all the stages on \p Kernel and has ptxas check the result. Restores
/// the kernel, and returns false, if it did not gain or no longer fits.
bool optimizeKernel(Function &Kernel, llvm::FunctionAnalysisManager &FAM,
                    ModuleState &State);

} // namespace gpuopt

#endif // GPUOPT_PIPELINE_KERNELOPTIMIZER_H
