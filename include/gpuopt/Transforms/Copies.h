//===- Copies.h - Copies and fills as plain accesses ------------*- C++ -*-===//
//
// The back end copies at most 8 bytes at a time, and from 128 bytes on one byte
// at a time. SROA leaves an array that is only copied on the stack, and no loop
// transform sees through a copy. Loads and stores of the widest type that the
// alignment allows have none of these faults.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_TRANSFORMS_COPIES_H
#define GPUOPT_TRANSFORMS_COPIES_H

#include "gpuopt/LLVM.h"

namespace gpuopt {

/// Whether expandCopy() can rewrite \p Copy.
bool canExpandCopy(const llvm::MemIntrinsic &Copy);

/// Replaces a memcpy, memmove or memset with loads and stores; in a loop, if
/// there are many.
void expandCopy(llvm::MemIntrinsic &Copy);

/// Whether \p Fill clears a stack array of bytes or shorts that alignFilled()
/// can align without making it take more room.
bool fillsNarrowArray(const llvm::MemIntrinsic &Fill);

/// Aligns that array, so that its neighbouring accesses can be merged.
void alignFilled(llvm::MemIntrinsic &Fill);

} // namespace gpuopt

#endif // GPUOPT_TRANSFORMS_COPIES_H
