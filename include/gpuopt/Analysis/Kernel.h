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

/// \p Kernel, then the functions with bodies that it reaches by direct calls.
SmallVector<Function *> reachedFunctions(const Function &Kernel);

/// Their instructions, in an order that a copy of the module has too.
SmallVector<Instruction *> reachedInstructions(const Function &Kernel);

/// The first of those for which \p Matches holds, or null.
const Instruction *
findReached(const Function &Kernel,
            llvm::function_ref<bool(const Instruction &)> Matches);

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_KERNEL_H
