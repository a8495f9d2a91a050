//===- Subnormals.h - Where subnormal inputs do not matter ------*- C++ -*-===//

#ifndef GPUOPT_ANALYSIS_SUBNORMALS_H
#define GPUOPT_ANALYSIS_SUBNORMALS_H

#include "gpuopt/LLVM.h"

namespace gpuopt {

/// The reciprocal square roots in \p L that may flush a subnormal operand to
/// zero: it provably is none, as in a softened distance.
SmallVector<Instruction *> findFlushableRoots(const Loop &L);

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_SUBNORMALS_H
