//===- Version.h - A guarded copy of a nest ---------------------*- C++ -*-===//

#ifndef GPUOPT_TRANSFORMS_VERSION_H
#define GPUOPT_TRANSFORMS_VERSION_H

#include "gpuopt/Analysis/Guard.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

namespace gpuopt {

/// Puts a copy of the nest under \p Checks, with the original as the fallback.
/// Fills \p Copies, and returns the copy's preheader.
BasicBlock *versionNest(const NestAccesses &Accesses, const Guard &Checks,
                        llvm::ValueToValueMapTy &Copies);

} // namespace gpuopt

#endif // GPUOPT_TRANSFORMS_VERSION_H
