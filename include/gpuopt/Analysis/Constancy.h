//===- Constancy.h - What unrolling could fold ------------------*- C++ -*-===//
//
// The compilers compute with constants more exactly, or less, than the GPU
// would have. So it matters where a value can become one.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_ANALYSIS_CONSTANCY_H
#define GPUOPT_ANALYSIS_CONSTANCY_H

#include "gpuopt/LLVM.h"

namespace gpuopt {

enum class Constancy {
  Always,
  /// In an iteration of a loop that is peeled or unrolled completely.
  Sometimes,
  Never
};

class Constants {
public:
  /// \p MayUnroll tells the loops whose counters can become constants.
  Constants(const Function &F, const LoopInfo &LI,
            llvm::function_ref<bool(const Loop &)> MayUnroll);

  Constancy of(const Value *V) const;

private:
  Constancy ofPhi(const PHINode &Phi, const Loop *Repeated,
                  llvm::function_ref<bool(const Loop &)> MayUnroll) const;

  DenseMap<const Value *, Constancy> Known;
};

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_CONSTANCY_H
