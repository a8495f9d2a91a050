//===- Kernel.h - Kernels, their parameters and callees ---------*- C++ -*-===//

#ifndef GPUOPT_ANALYSIS_KERNEL_H
#define GPUOPT_ANALYSIS_KERNEL_H

#include "gpuopt/LLVM.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace gpuopt {

bool isKernel(const Function &F);

/// Whether the source gives \p F `__attribute__((annotate("gpuopt.off")))`.
bool isOptedOut(const Function &F);

/// Such a function cannot be copied.
bool takesLabelAddress(const Function &F);

/// The by-value parameter that \p Load reads, if its function never writes it.
const llvm::Argument *readOnlyParameterOf(const LoadInst &Load);

/// Whether \p Matches holds for an instruction of \p Kernel, or of a function
/// that it reaches by direct calls.
bool anyReachedInstruction(
    const Function &Kernel,
    llvm::function_ref<bool(const Instruction &)> Matches);

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_KERNEL_H
