//===- PinRoundings.h - Make every rounding explicit ------------*- C++ -*-===//
//
//   p = a * b;                    q = mul.rn(c, d);
//   q = c * d;            =>      s = fma(a, b, q);
//   y = (p + q) + e;              y = add.rn(s, e);
//
// Neither LLVM nor ptxas fuses or reorders these, wherever they move. So no
// transform has to think about rounding, and all variants of a kernel agree.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_TRANSFORMS_PINROUNDINGS_H
#define GPUOPT_TRANSFORMS_PINROUNDINGS_H

#include "gpuopt/Analysis/Roundings.h"

namespace gpuopt {

/// Ends the name of a callee's pinned copy.
constexpr StringRef PinnedSuffix = ".pinned";

/// Pins \p Kernel. \p WithCallees also gives it pinned copies of the callees
/// that need them, and those are returned.
SmallVector<Function *> pinRoundings(Function &Kernel, const Roundings &R,
                                     bool WithCallees);

} // namespace gpuopt

#endif // GPUOPT_TRANSFORMS_PINROUNDINGS_H
