//===- PinContraction.h - Keep the choice of FMAs ---------------*- C++ -*-===//

#ifndef GPUOPT_TRANSFORMS_PINCONTRACTION_H
#define GPUOPT_TRANSFORMS_PINCONTRACTION_H

#include "gpuopt/LLVM.h"

namespace gpuopt {

/// Makes the rounding in \p L independent of where its instructions move: the
/// pairs that the back end would fuse become FMAs, and a product that reaches a
/// sum only through memory or a phi becomes a multiplication that never fuses.
void pinContraction(const Loop &L);

/// Likewise for all of \p F, whose memory may become registers and whose calls
/// may be inlined. Approximate operations no longer fold to exact constants.
void pinContraction(Function &F);

} // namespace gpuopt

#endif // GPUOPT_TRANSFORMS_PINCONTRACTION_H
