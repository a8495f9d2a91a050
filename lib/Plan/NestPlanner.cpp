//===- NestPlanner.cpp - Which nests to speculate on and to jam -----------===//

#include "gpuopt/Plan/NestPlanner.h"
#include "gpuopt/Analysis/LoopTags.h"
#include "gpuopt/Analysis/Refusal.h"
#include "gpuopt/Analysis/RegisterPressure.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"

using namespace llvm;
using namespace gpuopt;

/// A larger nest is not copied.
constexpr unsigned MaxNestInstructions = 1000;
constexpr unsigned JamFactors[] = {2, 4, 8};
/// Jamming costs code and registers, so a small predicted gain will not do.
constexpr double MinJamGain = 1.1;

static Error checkSize(const Loop &L, unsigned Copies) {
  if (instructionCount(L) * Copies > MaxNestInstructions)
    return refuse("TooLarge", "the copies would have more than " +
                                  Twine(MaxNestInstructions) + " instructions");
  return Error::success();
}

static Expected<Promotion> analyzeForSpeculation(Loop &L,
                                                 const LoopContext &Analyses) {
  if (Error E = checkSize(L, 1))
    return E;
  return Promotion::analyze(L, Analyses);
}

static void planSpeculationIn(Loop &L, const LoopContext &Analyses,
                              RefusalHandler OnRefusal,
                              std::vector<Promotion> &Plans) {
  if (isFinished(L) || hasTag(L, LoopTag::Fast))
    return;
  Expected<Promotion> Here = analyzeForSpeculation(L, Analyses);
  if (Here && (!Here->MissesCells || L.isInnermost())) {
    Plans.push_back(std::move(*Here));
    return;
  }

  auto Freed = [](const Promotion &P) {
    return P.Accumulators + P.InvariantLoads;
  };
  std::vector<Promotion> Inside;
  unsigned FreedInside = 0;
  for (Loop *Inner : L)
    planSpeculationIn(*Inner, Analyses, OnRefusal, Inside);
  for (const Promotion &P : Inside)
    FreedInside += Freed(P);
  if (Here && Freed(*Here) >= FreedInside) {
    Plans.push_back(std::move(*Here));
    return;
  }
  OnRefusal(L,
            Here ? refuse("BetterInside", "guards on its inner loops free more")
                 : Here.takeError());
  std::move(Inside.begin(), Inside.end(), std::back_inserter(Plans));
}

std::vector<Promotion> gpuopt::planSpeculation(const LoopContext &Analyses,
                                               RefusalHandler OnRefusal) {
  std::vector<Promotion> Plans;
  for (Loop *L : reverse(Analyses.LI))
    planSpeculationIn(*L, Analyses, OnRefusal, Plans);
  return Plans;
}

/// The cycles per source iteration of the outer loop, once the inner loop is
/// jammed \p Factor times and unrolled as well as it can be.
static std::optional<PerScenario<double>>
predictJam(const Jamming &J, unsigned Factor, unsigned Pressure,
           unsigned Budget, const PlanningContext &Context) {
  UnrollPlanner Planner(
      cantFail(NestAccesses::analyze(*J.Inner, J.Accesses->context())),
      Pressure, Context.Asked, {Factor, J.Accesses.get()});
  LoopChoice Choice = Planner.leaveRolled(Budget);
  if (Factor > 1 && Choice.Registers + Context.Reserve > Budget)
    return std::nullopt;
  if (!errorToBool(Planner.checkUnrollable(Context.Asked)))
    Choice = Planner.choose(Budget, Context);

  for (Cost &C : Choice.Costs)
    C = C * (1.0 / Factor);
  return cyclesOf(Choice.Costs, Context.Arch, Budget);
}

static Expected<JamPlan> planJam(Loop &Outer, const LoopContext &Analyses,
                                 const RegisterPressure &Pressure,
                                 unsigned Budget,
                                 const PlanningContext &Context) {
  for (const Loop *L : Outer.getLoopsInPreorder())
    if (Error E = checkNoUnrollPragma(*L, Analyses.SE))
      return E;
  Expected<Jamming> J = Jamming::analyze(Outer, Analyses);
  if (!J)
    return J.takeError();
  if (unsigned Forced = Context.Asked.ForcedJam) {
    if (Error E = checkSize(Outer, Forced))
      return E;
    return JamPlan{std::move(*J), Forced};
  }
  if (isStridedLoop(Outer, Analyses.SE))
    return refuse("Strided",
                  "a loop that steps by the grid's size rarely runs long");

  unsigned Registers = Pressure.in(*J->Inner), BestFactor = 1;
  PerScenario<double> Best = *predictJam(*J, 1, Registers, Budget, Context);
  for (unsigned Factor : JamFactors) {
    if (errorToBool(checkSize(Outer, Factor)) ||
        J->Accesses->tripCount(Outer)->constant().value_or(Factor) < Factor)
      break;
    if (auto Cycles = predictJam(*J, Factor, Registers, Budget, Context);
        Cycles && meanSpeedup(Best, *Cycles, Context.Launches) >= MinJamGain) {
      Best = *Cycles;
      BestFactor = Factor;
    }
  }
  if (BestFactor == 1)
    return refuse("NoGain", "it would gain too little");
  return JamPlan{std::move(*J), BestFactor};
}

std::vector<JamPlan> gpuopt::planJamming(Function &Kernel,
                                         const LoopContext &Analyses,
                                         unsigned Budget,
                                         const PlanningContext &Context,
                                         RefusalHandler OnRefusal) {
  std::vector<JamPlan> Plans;
  std::optional<RegisterPressure> Pressure;
  for (Loop *L : Analyses.LI.getLoopsInPreorder()) {
    if (L->isInnermost() || isFinished(*L) || any_of(*L, [](const Loop *Inner) {
          return !Inner->isInnermost() || isFinished(*Inner);
        }))
      continue;
    if (!Pressure)
      Pressure.emplace(Kernel);
    if (Expected<JamPlan> Plan =
            planJam(*L, Analyses, *Pressure, Budget, Context))
      Plans.push_back(std::move(*Plan));
    else
      OnRefusal(*L, Plan.takeError());
  }
  return Plans;
}
