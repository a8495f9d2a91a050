//===- Batching.h - How a batch's accesses may be reordered -----*- C++ -*-===//

#ifndef GPUOPT_ANALYSIS_BATCHING_H
#define GPUOPT_ANALYSIS_BATCHING_H

#include "gpuopt/Analysis/Dependences.h"
#include "gpuopt/Analysis/Guard.h"

namespace gpuopt {

/// The freedom that the accesses of an innermost loop have within a batch of
/// consecutive iterations, and the checks that it rests on.
class Batching {
public:
  /// A group that stores, and one whose accesses would pass those stores.
  using Pair = std::pair<const AccessGroup *, const AccessGroup *>;

  /// Refuses a loop whose iterations cannot be run in batches at all.
  static Error checkUnrollable(const NestAccesses &Accesses);

  /// With \p Optimistic, loads also pass stores that only a comparison of each
  /// batch's addresses can tell them from.
  Batching(const NestAccesses &Accesses, bool Optimistic);

  const NestAccesses &accesses() const { return *Accesses; }
  /// Whether the unconditional loads of \p G may pass the other groups' stores.
  bool loadsEarly(const AccessGroup &G) const { return Motion[G.Index].Early; }
  /// Whether the stores of \p G may pass all accesses of the other groups.
  bool storesLate(const AccessGroup &G) const { return Motion[G.Index].Late; }
  /// Whether \p G moves and covers consecutive bytes, so that its accesses can
  /// be merged if they are aligned.
  bool isWidenable(const AccessGroup &G) const;
  /// The pairs whose addresses each batch must compare.
  ArrayRef<Pair> conflicts() const { return Conflicts; }
  /// Whether accesses pass stores that might have aliased them.
  bool overcomesAliasing() const {
    return !Guarded.empty() || !Conflicts.empty();
  }
  /// Whether the loop has operations that its threads must execute together.
  bool isConvergent() const { return Convergent; }

  /// The guard for accesses that are at most \p Reach iterations apart to
  /// change places, in a loop of at least \p MinTrips iterations.
  Expected<Guard> guard(unsigned Reach, unsigned MinTrips) const;

private:
  struct GroupMotion {
    bool Early = false;
    bool Late = false;
  };

  void findEarlyLoads(bool Optimistic);
  bool canPass(const AccessGroup &G, bool Optimistic, bool StoresOnly) const;
  void recordPassing(const AccessGroup &G, bool StoresOnly);
  bool hasEarlyAddress(const AccessGroup &G, bool Optimistic) const;
  void requirePair(Guard &Checks, Pair P, int64_t Reach) const;

  const NestAccesses *Accesses;
  Dependences Deps;
  SmallVector<GroupMotion> Motion;
  llvm::SmallSetVector<Pair, 8> Guarded;
  SmallVector<Pair> Conflicts;
  bool Convergent;
};

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_BATCHING_H
