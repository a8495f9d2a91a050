//===- LoopPlan.h - How to run an innermost loop ----------------*- C++ -*-===//

#ifndef GPUOPT_PLAN_LOOPPLAN_H
#define GPUOPT_PLAN_LOOPPLAN_H

#include "gpuopt/LLVM.h"

namespace gpuopt {

/// A loop that runs Factor iterations at a time.
struct TierPlan {
  unsigned Factor;
  /// The indices of the access groups that use 16-byte accesses.
  SmallVector<unsigned, 4> WideGroups;
  /// Whether single iterations first bring the first of those to alignment.
  bool Peel = false;
  /// Whether a batch issues the loads of the next one.
  bool Pipelined = false;
  /// Distances between neighbouring threads that must keep the alignment. Rows
  /// of odd length are aligned in some threads only, and those had better go on
  /// with the others than have the warp run two tiers in turn.
  SmallVector<const SCEV *, 2> ThreadSteps = {};
};

struct LoopPlan {
  /// Largest first. With none, the loop is left to LLVM's unroller.
  SmallVector<TierPlan, 2> Tiers;
  /// Shorter loops skip the guard and all the tiers.
  unsigned MinTrips = 0;
  /// Whether batches compare their irregular addresses.
  bool Optimistic = false;

  /// The most iterations by which an access moves.
  unsigned reach() const;

  void print(raw_ostream &OS) const;
};

} // namespace gpuopt

#endif // GPUOPT_PLAN_LOOPPLAN_H
