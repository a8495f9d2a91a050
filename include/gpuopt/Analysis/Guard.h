//===- Guard.h - Conditions to check before a nest --------------*- C++ -*-===//

#ifndef GPUOPT_ANALYSIS_GUARD_H
#define GPUOPT_ANALYSIS_GUARD_H

#include "gpuopt/Analysis/Accesses.h"
#include "llvm/ADT/SetVector.h"

namespace gpuopt {

/// A conjunction of comparisons between values that are known before a nest
/// runs. Addresses are compared modulo 2^64, which is exact, and everything
/// else is bounded so that it cannot wrap.
class Guard {
public:
  /// First <= Second, as unsigned 64-bit integers.
  using Comparison = std::pair<const SCEV *, const SCEV *>;
  /// More comparisons than this cost more than they are likely to gain.
  static constexpr unsigned MaxComparisons = 48;

  explicit Guard(const NestAccesses &Accesses);

  /// Requires that \p L repeats as its trip count says.
  void requireCount(const Loop &L);
  /// Requires that the nest's outer loop is counted right, and runs at least
  /// \p MinTrips times.
  void requireTrips(unsigned MinTrips);
  /// Requires that the form of \p G describes its addresses.
  void requireAddresses(const AccessGroup &G);
  /// Requires that two bounded groups share no byte in the whole nest.
  void requireApart(const AccessGroup &A, const AccessGroup &B);
  /// For affine groups with one stride in a single loop: requires that \p A
  /// shares no byte with \p B from \p MinLag to \p MaxLag iterations later.
  void requireApartAtLags(const AccessGroup &A, const AccessGroup &B,
                          int64_t MinLag, int64_t MaxLag);
  /// For affine groups that move with the outer loop alone, such as a row and a
  /// column: requires that they share no byte, other than in the first
  /// iteration.
  void requireApartOrCornered(const AccessGroup &Row,
                              const AccessGroup &Column);
  /// Requires that \p G, shifts aside, touches no byte in two iterations of the
  /// outermost loop that moves it.
  void requireDistinctIterations(const AccessGroup &G);

  /// Refuses a guard that cannot hold or is too long.
  Error checkFeasible() const;
  /// Whether all the threads of a block get the same answer.
  bool isBlockUniform() const;

  /// A cheap test of the trip count, so that short loops skip the others.
  const std::optional<Comparison> &pretest() const { return Pretest; }
  ArrayRef<Comparison> comparisons() const { return Comparisons.getArrayRef(); }
  /// The loads that the comparisons take to be invariant.
  ArrayRef<LoadInst *> stableLoads() const { return Assumed.StableLoads; }

private:
  /// The least and the greatest value, both included.
  struct Extent {
    const SCEV *Low;
    const SCEV *High;
  };

  const SCEV *constant(int64_t N) const;
  void requireAtMost(const SCEV *A, const SCEV *B);
  void requireWithin(const SCEV *S, int64_t Min, int64_t Max);
  void requireDisjoint(Extent A, Extent B);
  void assume(const Assumptions &More);
  Extent multiples(const SCEV *Stride, const SCEV *Least, const SCEV *Greatest);
  Extent offsets(LinearForm Form);
  Extent bytes(const AccessGroup &G, Extent Moves);

  const NestAccesses *Accesses;
  ScalarEvolution *SE;
  std::optional<Comparison> Pretest;
  llvm::SetVector<Comparison> Comparisons;
  Assumptions Assumed;
  bool Impossible = false;
};

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_GUARD_H
