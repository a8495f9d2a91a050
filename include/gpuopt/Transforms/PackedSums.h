//===- PackedSums.h - Avoid a fault of ptxas --------------------*- C++ -*-===//

#ifndef GPUOPT_TRANSFORMS_PACKEDSUMS_H
#define GPUOPT_TRANSFORMS_PACKEDSUMS_H

#include "gpuopt/LLVM.h"

namespace gpuopt {

/// Splits the sums of short integers that the vectoriser has packed into their
/// lanes, and returns whether there were any. ptxas 13.0 can drop the constant
/// of an `add.s16x2` whose upper half is unused.
bool unpackShortSums(Function &F);

} // namespace gpuopt

#endif // GPUOPT_TRANSFORMS_PACKEDSUMS_H
