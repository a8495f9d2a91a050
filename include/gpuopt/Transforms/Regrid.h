//===- Regrid.h - Show threads their original indices -----------*- C++ -*-===//

#ifndef GPUOPT_TRANSFORMS_REGRID_H
#define GPUOPT_TRANSFORMS_REGRID_H

#include "gpuopt/Analysis/LaunchIndices.h"

namespace gpuopt {

/// The \p Index-th of the two parameters that a variant has beyond its
/// kernel's.
Value *extraParameter(Function &Variant, unsigned Index);

Value *emitRead(LaunchIndex Index, IRBuilderBase &Builder);

/// Makes every read of \p Index in \p F give \p Replacement.
void replaceReads(Function &F, LaunchIndex Index, Value *Replacement);

/// Lets \p Variant run on blocks that are 2^N times smaller along x and y, and
/// as many times more numerous. Its second extra parameter holds the two N.
void splitBlocks(Function &Variant);

} // namespace gpuopt

#endif // GPUOPT_TRANSFORMS_REGRID_H
