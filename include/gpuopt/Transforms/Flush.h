//===- Flush.h - Drop the handling of subnormal inputs ----------*- C++ -*-===//

#ifndef GPUOPT_TRANSFORMS_FLUSH_H
#define GPUOPT_TRANSFORMS_FLUSH_H

#include "gpuopt/LLVM.h"

namespace gpuopt {

/// Turns a reciprocal square root into its flush-to-zero form, which is one
/// machine instruction instead of four.
void flushToZero(Instruction *Root);

} // namespace gpuopt

#endif // GPUOPT_TRANSFORMS_FLUSH_H
