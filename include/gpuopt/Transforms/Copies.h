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

} // namespace gpuopt

#endif // GPUOPT_TRANSFORMS_COPIES_H
