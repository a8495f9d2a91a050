//===- AssumeApart.h - Trust the host's proof -------------------*- C++ -*-===//

#ifndef GPUOPT_TRANSFORMS_ASSUMEAPART_H
#define GPUOPT_TRANSFORMS_ASSUMEAPART_H

#include "gpuopt/Analysis/Footprint.h"

namespace gpuopt {

/// Tells alias analysis that each written region overlaps no other. Scopes,
/// unlike `noalias` parameters, say nothing of what other threads write before
/// a barrier.
void assumeApart(const Footprint &Touched);

} // namespace gpuopt

#endif // GPUOPT_TRANSFORMS_ASSUMEAPART_H
