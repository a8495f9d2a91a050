//===- UnrollPlanner.h - The best plan for one loop -------------*- C++ -*-===//

#ifndef GPUOPT_PLAN_UNROLLPLANNER_H
#define GPUOPT_PLAN_UNROLLPLANNER_H

#include "gpuopt/Plan/CostModel.h"
#include "gpuopt/Plan/Settings.h"

namespace gpuopt {

/// What planning knows besides the code.
struct PlanningContext {
  const Architecture &Arch;
  const Settings &Asked;
  /// Registers to leave unused, after ptxas has shown an estimate to be low.
  unsigned Reserve = 0;
  /// Whether a full grid can be taken to spend long in the kernel's loops.
  bool NeverShort = false;
  bool Speculated = false;
  Regime Launches = Regime::Any;
};

/// The best plan with one unroll factor.
struct Prediction {
  unsigned Factor;
  /// Relative to the rolled loop's.
  double Time;
  unsigned Registers;
};

struct LoopChoice {
  LoopPlan Plan;
  /// Null if there are no tiers.
  const Batching *Freedom = nullptr;
  PerScenario<Cost> Costs;
  unsigned Registers = 0;
  /// Why the factor is no larger.
  StringRef Limit;
  /// For each factor that fits the budget.
  SmallVector<Prediction, 0> Curve;
};

/// An innermost loop with everything needed to price its plans.
class UnrollPlanner {
public:
  UnrollPlanner(std::unique_ptr<NestAccesses> Accesses, unsigned Pressure,
                const Settings &Asked, JamShape Jam = {});

  const Loop &loop() const { return Accesses->nest(); }
  /// Refuses a loop that must, or had better, stay rolled.
  Error checkUnrollable(const Settings &Asked) const;
  LoopChoice leaveRolled(unsigned Budget) const;
  /// The plan that gains most over all scenarios; it may have no tiers.
  LoopChoice choose(unsigned Budget, const PlanningContext &Context) const;

private:
  std::unique_ptr<NestAccesses> Accesses;
  /// Without conflict checks and, if they allow more, with them.
  SmallVector<std::unique_ptr<Batching>, 2> Freedoms;
  SmallVector<LoopProfile, 2> Profiles;
};

/// The guard that \p Plan needs.
Expected<Guard> guardFor(const Batching &Freedom, const LoopPlan &Plan);

/// Refuses a loop for which the source says how to unroll.
Error checkNoUnrollPragma(const Loop &L, ScalarEvolution &SE);

/// The geometric mean of the speed-ups from \p Before to \p After.
double meanSpeedup(const PerScenario<double> &Before,
                   const PerScenario<double> &After, Regime Launches);

PerScenario<double> cyclesOf(const PerScenario<Cost> &Costs,
                             const Architecture &Arch, unsigned Registers);

} // namespace gpuopt

#endif // GPUOPT_PLAN_UNROLLPLANNER_H
