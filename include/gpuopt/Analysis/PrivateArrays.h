//===- PrivateArrays.h - Arrays that could be registers ---------*- C++ -*-===//

#ifndef GPUOPT_ANALYSIS_PRIVATEARRAYS_H
#define GPUOPT_ANALYSIS_PRIVATEARRAYS_H

#include "gpuopt/Analysis/Accesses.h"

namespace gpuopt {

/// The stack objects of \p F.
SmallVector<llvm::AllocaInst *> stackObjectsOf(Function &F);

/// The uses of the address of \p Storage, and of addresses derived from it.
SmallVector<llvm::Use *> addressUsesOf(llvm::AllocaInst &Storage);

/// The loops to unroll completely, so that \p Address is used at a constant
/// offset. Refuses a use that would keep its object on the stack regardless.
Expected<SmallVector<Loop *>> loopsIndexing(llvm::Use &Address,
                                            const LoopContext &Context);

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_PRIVATEARRAYS_H
