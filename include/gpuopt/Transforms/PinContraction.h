//===- PinContraction.h - Keep the choice of FMAs ---------------*- C++ -*-===//

#ifndef GPUOPT_TRANSFORMS_PINCONTRACTION_H
#define GPUOPT_TRANSFORMS_PINCONTRACTION_H

#include "gpuopt/LLVM.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Passes/OptimizationLevel.h"

namespace gpuopt {

/// Makes the rounding in \p L independent of where its instructions move: the
/// pairs that the back end would fuse become FMAs, and a product that reaches a
/// sum only through memory or a phi becomes a multiplication that never fuses.
void pinContraction(const Loop &L);

/// Likewise for all of \p F, whose memory may become registers and whose calls
/// may be inlined. Approximate operations no longer fold to exact constants.
void pinContraction(Function &F);

/// Settles the findDistantProducts() of \p F. Those that are added inside
/// a loop that they are outside of fuse only if LLVM does not unroll it, so
/// this tries that on a copy, at \p Level. Call it before anything else changes
/// \p F.
void pinDistantProducts(Function &F,
                        std::optional<llvm::OptimizationLevel> Level,
                        llvm::FunctionAnalysisManager &FAM);

} // namespace gpuopt

#endif // GPUOPT_TRANSFORMS_PINCONTRACTION_H
