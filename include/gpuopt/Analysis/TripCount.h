//===- TripCount.h - How often a loop repeats -------------------*- C++ -*-===//

#ifndef GPUOPT_ANALYSIS_TRIPCOUNT_H
#define GPUOPT_ANALYSIS_TRIPCOUNT_H

#include "gpuopt/Analysis/Linearizer.h"

namespace gpuopt {

/// Guards handle counts below this, and strides below 2^31, so that no offset
/// in a nest of MaxNestDepth loops can overflow.
constexpr int64_t MaxTripCount = int64_t(1) << 28;
constexpr int64_t MaxStride = (int64_t(1) << 31) - 1;
constexpr int64_t MaxSpread = int64_t(1) << 40;
constexpr unsigned MaxNestDepth = 4;

/// How often the test at the end of a loop sends it round again. Other exits
/// can only end the loop sooner.
struct TripCount {
  /// Depends on outer loops in a triangular nest, and is then negative for the
  /// iterations in which the loop does not repeat.
  LinearForm Backedges;
  /// Backedges is Distance / Step, rounded up. These two tell whether a loop is
  /// short without dividing.
  const SCEV *Distance;
  const SCEV *Step;
  Assumptions Assumed;

  /// The number of iterations, if it is a constant.
  std::optional<int64_t> constant() const;
};

std::optional<TripCount> computeTripCount(const Loop &L, Linearizer &Forms,
                                          ScalarEvolution &SE);

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_TRIPCOUNT_H
