//===- FoldBits.h - Halves of constant doubles ------------------*- C++ -*-===//

#ifndef GPUOPT_TRANSFORMS_FOLDBITS_H
#define GPUOPT_TRANSFORMS_FOLDBITS_H

#include "gpuopt/LLVM.h"

namespace gpuopt {

/// Folds the intrinsics with which the math library takes a constant double
/// apart or puts one together. LLVM does not, and so keeps every special case
/// of pow(x, 2.5). Returns how many there were.
unsigned foldDoubleHalves(Function &F);

} // namespace gpuopt

#endif // GPUOPT_TRANSFORMS_FOLDBITS_H
