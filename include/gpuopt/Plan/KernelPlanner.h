//===- KernelPlanner.h - Unroll factors and the budget together -*- C++ -*-===//

#ifndef GPUOPT_PLAN_KERNELPLANNER_H
#define GPUOPT_PLAN_KERNELPLANNER_H

#include "gpuopt/Plan/RegisterLimits.h"
#include "gpuopt/Plan/UnrollPlanner.h"
#include <functional>

namespace gpuopt {

/// Receives the reason that a loop is left alone.
using RefusalHandler = llvm::function_ref<void(const Loop &, Error)>;

struct KernelPlan {
  unsigned Budget = 0;
  /// One for each loop that may be unrolled.
  SmallVector<std::pair<const Loop *, LoopChoice>, 0> Loops;
  PerScenario<double> Cycles{};
  /// Why the budget is no larger.
  StringRef Limit;
};

/// The whole kernel as the cost model sees it. Its loops share one register
/// count, so they are planned together.
class KernelPlanner {
public:
  KernelPlanner(Function &Kernel, const LoopContext &Analyses,
                const PlanningContext &Context, RefusalHandler OnRefusal);

  /// The predicted cycles with every loop left as it is.
  PerScenario<double> asItStands(unsigned Registers) const;
  /// The plan that gains most over \p Baseline and loses in no scenario. It
  /// refers to this planner's analyses.
  KernelPlan choose(const RegisterLimits &Limits,
                    const PerScenario<double> &Baseline) const;

private:
  struct Candidate {
    UnrollPlanner Planner;
    /// How often it is entered.
    PerScenario<double> Entries;
    bool Unrollable;
  };

  KernelPlan planFor(unsigned Budget, bool Unroll) const;

  const PlanningContext &Context;
  std::vector<Candidate> Candidates;
  PerScenario<Cost> Elsewhere;
};

/// Whether \p After is slower than \p Before in some scenario.
bool losesSomewhere(const PerScenario<double> &Before,
                    const PerScenario<double> &After,
                    const PlanningContext &Context);

/// Whether going from \p Before to \p After is worth changing a kernel for.
bool isWorthwhile(const PerScenario<double> &Before,
                  const PerScenario<double> &After, Regime Launches,
                  bool Certain);

/// The cycles of \p Kernel with every loop left as it is.
PerScenario<double> predictCycles(Function &Kernel, const LoopContext &Analyses,
                                  const PlanningContext &Context,
                                  unsigned Registers);

} // namespace gpuopt

#endif // GPUOPT_PLAN_KERNELPLANNER_H
