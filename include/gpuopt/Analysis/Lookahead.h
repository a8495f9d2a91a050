//===- Lookahead.h - What later iterations can compute now ------*- C++ -*-===//

#ifndef GPUOPT_ANALYSIS_LOOKAHEAD_H
#define GPUOPT_ANALYSIS_LOOKAHEAD_H

#include "gpuopt/Analysis/Accesses.h"
#include "llvm/ADT/SmallPtrSet.h"
#include <functional>

namespace gpuopt {

/// Tells which values of a later iteration can be computed before the earlier
/// iterations have run.
class Lookahead {
public:
  /// \p MayLoad tells which loads may be issued that early.
  Lookahead(const NestAccesses &Accesses,
            std::function<bool(const Access &)> MayLoad)
      : Accesses(Accesses), MayLoad(std::move(MayLoad)) {}

  /// The longest chain of loads that \p V waits for, or nothing if \p V cannot
  /// be computed early.
  std::optional<unsigned> level(Value *V);

private:
  std::optional<unsigned> compute(Instruction &I);
  bool isFreeOfLoads(PHINode &Phi) const;
  bool isSafeEarly(const Instruction &I, bool FromLoads) const;

  const NestAccesses &Accesses;
  std::function<bool(const Access &)> MayLoad;
  DenseMap<const Value *, std::optional<unsigned>> Levels;
};

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_LOOKAHEAD_H
