//===- CostModel.h - Cycles for a loop under a plan -------------*- C++ -*-===//
//
// A warp needs some cycles of its own, most of them spent waiting, and some of
// each of the SM's shared units. A launch takes as long as its waves of
// resident warps wait, or as its busiest unit works, whichever is longer.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_PLAN_COSTMODEL_H
#define GPUOPT_PLAN_COSTMODEL_H

#include "gpuopt/Plan/LoopPlan.h"
#include "gpuopt/Plan/LoopProfile.h"
#include "gpuopt/Target/Architecture.h"
#include <array>

namespace gpuopt {

/// The launches that a plan has to serve. Only the host can rule any out.
enum class Regime { Any, FewThreads, LongLoops };

/// The compiler does not know the launch, so a plan is judged on several.
struct Scenario {
  StringRef Name;
  /// Its share in a mean over the scenarios, in each regime.
  std::array<double, 3> Weights;
  double WarpsPerSM;
  /// Stand-ins for trip counts that are not constant.
  unsigned InnerTrips;
  unsigned OuterTrips;
  /// For loops that step by the size of the grid or of the block.
  unsigned StridedTrips;
  /// The predicted speed-up that a plan needs here if it lowers occupancy.
  double Margin;

  double weightIn(Regime R) const { return Weights[static_cast<unsigned>(R)]; }
  bool hasShortLoops() const { return InnerTrips <= 8; }
};

constexpr std::array<Scenario, 6> Scenarios = {{
    {"a warp for each SM", {0, 0.5, 0}, 1, 1024, 64, 64, 1},
    {"few threads", {0.45, 0.5, 0}, 8, 1024, 64, 64, 1},
    // At half occupancy this one needs a second, nearly empty wave, whose cost
    // is hard to predict.
    {"a grid that just fits", {0.15, 0, 0.35}, 36, 256, 16, 16, 1.25},
    {"a full grid", {0.3, 0, 0.65}, 1024, 256, 16, 16, 1},
    // Occupancy is lowered only where these two cannot happen.
    {"a full grid with short loops", {0.05, 0, 0}, 1024, 8, 8, 4, 0},
    {"a full grid with very short loops", {0.05, 0, 0}, 1024, 2, 2, 1, 0},
}};

template <typename T> using PerScenario = std::array<T, Scenarios.size()>;

/// The cycles that one warp needs.
struct Cost {
  /// If it had the SM to itself.
  double Latency = 0;
  double Issue = 0;
  double Cache = 0;
  double Memory = 0;
  double Doubles = 0;

  Cost &operator+=(const Cost &Other);
  Cost operator*(double Times) const;
  /// The cycles of a whole launch.
  double cycles(const Scenario &S, const Architecture &Arch,
                unsigned Registers) const;
};

/// The cost of the instructions of \p BB, which is outside the innermost loops.
Cost blockCost(const BasicBlock &BB);

/// The registers that a tier needs to have all its early loads in flight.
unsigned registersFor(const LoopProfile &P, const TierPlan &T);

/// The machine instructions of one batch.
double batchSize(const LoopProfile &P, const TierPlan &T);

unsigned tripsIn(const Scenario &S, const LoopProfile &P);

/// The cost of one execution of a loop, its guard included.
Cost loopCost(const LoopProfile &P, const LoopPlan &Plan, unsigned Budget,
              const Scenario &S);

} // namespace gpuopt

#endif // GPUOPT_PLAN_COSTMODEL_H
