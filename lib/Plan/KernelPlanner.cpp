//===- KernelPlanner.cpp - Unroll factors and the budget together ---------===//

#include "gpuopt/Plan/KernelPlanner.h"
#include "gpuopt/Analysis/LoopTags.h"
#include "gpuopt/Analysis/Promotion.h"
#include "gpuopt/Analysis/RegisterPressure.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"

using namespace llvm;
using namespace gpuopt;

/// A gain below these is within the model's error, which is larger where a plan
/// only does better what LLVM and ptxas do too, in loops that may be short.
constexpr double MinGain = 1.35, MinCertainGain = 1.1;
constexpr double MaxLoss = 0.97;
/// A larger budget must be this much better than a smaller one.
constexpr double MinBudgetGain = 1.01;
/// With more registers, a variant for few threads no longer fits all its
/// launches.
constexpr unsigned RoomyBudget = 128;
constexpr double MinRoomyGain = 1.1;

bool gpuopt::losesSomewhere(const PerScenario<double> &Before,
                            const PerScenario<double> &After,
                            const PlanningContext &Context) {
  for (auto [S, Old, New] : zip_equal(Scenarios, Before, After)) {
    bool Impossible = !S.weightIn(Context.Launches) ||
                      (Context.NeverShort && S.hasShortLoops());
    bool TakesFallback =
        Context.Speculated && S.InnerTrips < Promotion::MinTrips;
    if (Old < MaxLoss * New && !Impossible && !TakesFallback)
      return true;
  }
  return false;
}

bool gpuopt::isWorthwhile(const PerScenario<double> &Before,
                          const PerScenario<double> &After, Regime Launches,
                          bool Certain) {
  return meanSpeedup(Before, After, Launches) >=
         (Certain ? MinCertainGain : MinGain);
}

static bool hasMargin(const PerScenario<double> &Before,
                      const PerScenario<double> &After, Regime Launches) {
  for (auto [S, Old, New] : zip_equal(Scenarios, Before, After))
    if (S.weightIn(Launches) && Old < S.Margin * New)
      return false;
  return true;
}

/// How often the body of \p L runs. What only a failed guard or the tail of a
/// jammed loop reaches does not count.
static PerScenario<double> frequencyOf(const Loop *L, ScalarEvolution &SE) {
  PerScenario<double> Runs;
  Runs.fill(1);
  for (; L; L = L->getParentLoop()) {
    bool Rare = hasTag(*L, LoopTag::Fallback) ||
                hasTag(*L, LoopTag::Remainder) || hasTag(*L, LoopTag::Recovery);
    unsigned Known = SE.getSmallConstantTripCount(L);
    bool Strided = isStridedLoop(*L, SE);
    for (auto [Count, S] : zip_equal(Runs, Scenarios)) {
      double Guess = Strided ? S.StridedTrips : S.OuterTrips;
      Count *= Rare ? 0 : Known ? Known : Guess / jamFactorOf(*L);
    }
  }
  return Runs;
}

KernelPlanner::KernelPlanner(Function &Kernel, const LoopContext &Analyses,
                             const PlanningContext &Context,
                             RefusalHandler OnRefusal)
    : Context(Context) {
  RegisterPressure Pressure(Kernel);
  SmallPtrSet<const Loop *, 8> Modelled;
  for (Loop *L : Analyses.LI.getLoopsInPreorder()) {
    if (!L->isInnermost() || isFinished(*L))
      continue;
    auto Accesses = NestAccesses::analyze(*L, Analyses);
    if (!Accesses) {
      OnRefusal(*L, Accesses.takeError());
      continue;
    }
    UnrollPlanner Planner(std::move(*Accesses), Pressure.in(*L), Context.Asked);
    Error Refused = Planner.checkUnrollable(Context.Asked);
    bool Unrollable = !Refused;
    if (!Unrollable)
      OnRefusal(*L, std::move(Refused));
    Candidates.push_back({std::move(Planner),
                          frequencyOf(L->getParentLoop(), Analyses.SE),
                          Unrollable});
    Modelled.insert(L);
  }

  // A block starts only when another has ended, and that takes time too.
  constexpr double BlockTurnover = 800;
  Elsewhere.fill({BlockTurnover});
  DenseMap<const Loop *, PerScenario<double>> Frequencies;
  for (const BasicBlock &BB : Kernel) {
    const Loop *L = Analyses.LI.getLoopFor(&BB);
    if (Modelled.contains(L))
      continue;
    auto [Runs, IsNew] = Frequencies.try_emplace(L);
    if (IsNew)
      Runs->second = frequencyOf(L, Analyses.SE);
    Cost Once = blockCost(BB);
    for (auto [Total, Count] : zip_equal(Elsewhere, Runs->second))
      Total += Once * Count;
  }
}

KernelPlan KernelPlanner::planFor(unsigned Budget, bool Unroll) const {
  KernelPlan Plan;
  Plan.Budget = Budget;
  PerScenario<Cost> Totals = Elsewhere;
  for (const Candidate &C : Candidates) {
    LoopChoice Choice = Unroll && C.Unrollable
                            ? C.Planner.choose(Budget, Context)
                            : C.Planner.leaveRolled(Budget);
    for (auto [Total, Once, Count] : zip_equal(Totals, Choice.Costs, C.Entries))
      Total += Once * Count;
    if (!Unroll)
      Choice.Limit = "some launches would be slower";
    if (C.Unrollable)
      Plan.Loops.emplace_back(&C.Planner.loop(), std::move(Choice));
  }
  Plan.Cycles = cyclesOf(Totals, Context.Arch, Budget);
  return Plan;
}

PerScenario<double> KernelPlanner::asItStands(unsigned Registers) const {
  return planFor(Registers, /*Unroll=*/false).Cycles;
}

KernelPlan KernelPlanner::choose(const RegisterLimits &Limits,
                                 const PerScenario<double> &Baseline) const {
  if (unsigned Forced = Context.Asked.ForcedRegisters) {
    KernelPlan Plan =
        planFor(std::min(Forced, Limits.Budgets.back()), /*Unroll=*/true);
    Plan.Limit = Plan.Budget == Forced ? "as forced" : Limits.Ceiling;
    return Plan;
  }

  KernelPlan Best = planFor(Limits.Budgets.front(), /*Unroll=*/true);
  // Speculation alone may still pay.
  if (!Context.Asked.forcesPlan() &&
      losesSomewhere(Baseline, Best.Cycles, Context))
    Best = planFor(Best.Budget, /*Unroll=*/false);
  Best.Limit = Limits.Ceiling;
  for (unsigned Budget : drop_begin(Limits.Budgets)) {
    if (Budget < Limits.Least)
      continue;
    KernelPlan Plan = planFor(Budget, /*Unroll=*/true);
    if (!hasMargin(Baseline, Plan.Cycles, Context.Launches)) {
      Best.Limit = "more could slow down a full grid";
    } else if (meanSpeedup(Best.Cycles, Plan.Cycles, Context.Launches) <
               (Context.Launches == Regime::FewThreads && Budget > RoomyBudget
                    ? MinRoomyGain
                    : MinBudgetGain)) {
      Best.Limit = "more would gain too little";
    } else {
      Best = std::move(Plan);
      Best.Limit = Limits.Ceiling;
    }
  }
  return Best;
}

PerScenario<double> gpuopt::predictCycles(Function &Kernel,
                                          const LoopContext &Analyses,
                                          const PlanningContext &Context,
                                          unsigned Registers) {
  auto Ignore = [](const Loop &, Error Refused) {
    consumeError(std::move(Refused));
  };
  return KernelPlanner(Kernel, Analyses, Context, Ignore).asItStands(Registers);
}
