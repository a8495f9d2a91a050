//===- UnrollPlanner.cpp - The best plan for one loop ---------------------===//

#include "gpuopt/Plan/UnrollPlanner.h"
#include "gpuopt/Analysis/Refusal.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include <cmath>

using namespace llvm;
using namespace gpuopt;

/// A batch of one still reorders and widens a large or already unrolled body.
constexpr unsigned Factors[] = {1, 2, 4, 8, 12, 16, 24, 32, 48, 64, 96, 128};
/// A batch of more instructions would not stay in the instruction cache.
constexpr double MaxBatchSlots = 640;
/// A few warps have that cache to themselves, and nothing else to hide a load
/// behind.
constexpr double MaxLoneBatchSlots = 1400;
constexpr unsigned MaxSharedFactor = 64;
/// Whatever is forced, a batch has at most this many IR instructions.
constexpr unsigned MaxBatchInstructions = 4096;
/// Smaller batches measure no faster for loading ahead.
constexpr unsigned MinPipelinedFactor = 8;
/// A larger plan must be this much better than a smaller one.
constexpr double MinImprovement = 1.01;

double gpuopt::meanSpeedup(const PerScenario<double> &Before,
                           const PerScenario<double> &After, Regime Launches) {
  double Product = 1;
  for (auto [S, Old, New] : zip_equal(Scenarios, Before, After))
    Product *= std::pow(Old / New, S.weightIn(Launches));
  return Product;
}

PerScenario<double> gpuopt::cyclesOf(const PerScenario<Cost> &Costs,
                                     const Architecture &Arch,
                                     unsigned Registers) {
  PerScenario<double> Cycles;
  for (auto [Result, C, S] : zip_equal(Cycles, Costs, Scenarios))
    Result = C.cycles(S, Arch, Registers);
  return Cycles;
}

Expected<Guard> gpuopt::guardFor(const Batching &Freedom,
                                 const LoopPlan &Plan) {
  return Freedom.guard(Plan.reach(), Plan.MinTrips);
}

Error gpuopt::checkNoUnrollPragma(const Loop &L, ScalarEvolution &SE) {
  constexpr unsigned MaxFullUnroll = 1024;
  unsigned MaxTrips = SE.getSmallConstantMaxTripCount(&L);
  // A bare pragma on a loop of unknown length leaves the factor open.
  bool FactorOpen = getBooleanLoopAttribute(&L, "llvm.loop.unroll.enable") &&
                    !SE.getSmallConstantTripCount(&L) &&
                    (!MaxTrips || MaxTrips > MaxFullUnroll);
  if (hasUnrollTransformation(&L) == TM_Unspecified || FactorOpen)
    return Error::success();
  return refuse("Pragma",
                "a pragma or an earlier pass has settled its unrolling");
}

UnrollPlanner::UnrollPlanner(std::unique_ptr<NestAccesses> Analyzed,
                             unsigned Pressure, const Settings &Asked,
                             JamShape Jam)
    : Accesses(std::move(Analyzed)) {
  Freedoms.push_back(
      std::make_unique<Batching>(*Accesses, /*Optimistic=*/false));
  if (Asked.allows(Feature::Optimistic))
    if (auto Bolder =
            std::make_unique<Batching>(*Accesses, /*Optimistic=*/true);
        !Bolder->conflicts().empty())
      Freedoms.push_back(std::move(Bolder));
  for (const std::unique_ptr<Batching> &Freedom : Freedoms)
    Profiles.emplace_back(*Freedom, Pressure, Jam);
}

static bool loadsFrom(const LoopProfile &P, MemorySpace Space) {
  return any_of(P.Accesses, [&](const AccessProfile &A) {
    return !A.Of->isStore() && A.Of->Group->Space == Space;
  });
}

Error UnrollPlanner::checkUnrollable(const Settings &Asked) const {
  if (!Asked.allows(Feature::Unroll))
    return refuse("Disabled", "-gpuopt-disable turns unrolling off");
  if (Error E = checkNoUnrollPragma(loop(), Accesses->context().SE))
    return E;
  if (Error E = Batching::checkUnrollable(*Accesses))
    return E;
  if (Accesses->tripCount(loop())->constant() &&
      any_of(Accesses->groups(), [](const AccessGroup &G) {
        return G.Space == MemorySpace::Local;
      }))
    return refuse(
        "PrivateArray",
        "only full unrolling can keep its private array in registers");
  // Such a loop is bound by the cache's throughput, which no batch raises.
  if (const LoopProfile &P = Profiles.front();
      !Asked.ForcedUnroll && !P.Blocked &&
      Accesses->tripCount(loop())->constant() &&
      loadsFrom(P, MemorySpace::Shared))
    return refuse(
        "Tile",
        "ptxas already overlaps the iterations of a loop over a shared tile");
  return Freedoms.front()->guard(/*Reach=*/1, /*MinTrips=*/2).takeError();
}

static LoopChoice price(const LoopProfile &P, LoopPlan Plan, unsigned Budget) {
  LoopChoice Choice;
  for (auto [C, S] : zip_equal(Choice.Costs, Scenarios))
    C = loopCost(P, Plan, Budget, S);
  Choice.Registers = P.Registers;
  if (!Plan.Tiers.empty()) {
    Choice.Freedom = P.Freedom;
    Choice.Registers = registersFor(P, Plan.Tiers.front());
  }
  Choice.Plan = std::move(Plan);
  return Choice;
}

LoopChoice UnrollPlanner::leaveRolled(unsigned Budget) const {
  return price(Profiles.front(), {}, Budget);
}

/// The groups that a batch of \p Factor can access 16 bytes at a time, those
/// for which it matters most first.
static SmallVector<const AccessProfile *> findWide(const LoopProfile &P,
                                                   unsigned Factor) {
  SmallVector<const AccessProfile *> Wide;
  SmallVector<const AccessProfile *> Uniform;
  for (const AccessProfile &A : P.Accesses) {
    const AccessGroup &G = *A.Of->Group;
    // Neighbouring threads on neighbouring cells cannot all be aligned.
    if (A.Of == G.Members.front() && P.Freedom->isWidenable(G) &&
        A.Pattern != ThreadPattern::Coalesced &&
        Factor * *G.constantStride(P.loop()) % WideBytes == 0)
      (A.Pattern == ThreadPattern::Uniform ? Uniform : Wide).push_back(&A);
  }
  append_range(Wide, Uniform);
  return Wide;
}

/// A tier for rows that start anywhere: it peels until the main stream is
/// aligned, and widens what is likely to be aligned with it.
static TierPlan peeledTier(const LoopProfile &P, unsigned Factor) {
  TierPlan T{Factor, {}};
  SmallVector<const AccessProfile *> Wide = findWide(P, Factor);
  for (const AccessProfile *A : Wide) {
    const LinearForm &Main = Wide.front()->Of->Group->Address->Form;
    const LinearForm &Own = A->Of->Group->Address->Form;
    ScalarEvolution &SE = P.Freedom->accesses().context().SE;
    if (Own.Strides == Main.Strides &&
        constantOf(SE.getMinusSCEV(Own.Start, Main.Start)))
      T.WideGroups.push_back(A->Of->Group->Index);
  }
  T.Peel = !T.WideGroups.empty();
  return T;
}

static LoopPlan buildPlan(const LoopProfile &P, unsigned Factor, bool Wide,
                          bool Pipelined) {
  LoopPlan Plan;
  Plan.Optimistic = !P.Freedom->conflicts().empty();
  TierPlan Main{Factor, {}, /*Peel=*/false, Pipelined};
  // Short loops, and the tails of long ones, get a smaller batch, unless ptxas
  // overlaps the iterations of the original loop as well.
  unsigned Next = !P.Blocked    ? (Factor > 32 ? 16 : 0)
                  : Factor > 16 ? 8
                  : Factor > 4  ? 4
                                : 0;
  if (Wide)
    for (const AccessProfile *A : findWide(P, Factor)) {
      Main.WideGroups.push_back(A->Of->Group->Index);
      if (const SCEV *Step =
              threadStepOnEntry(*A->Of, P.Freedom->accesses().context()))
        Main.ThreadSteps.push_back(Step);
    }
  // Rows that start wherever an index says are rarely all aligned.
  if (!Main.WideGroups.empty() &&
      findWide(P, Factor).front()->Pattern == ThreadPattern::Irregular) {
    Main = peeledTier(P, Factor);
    Main.Pipelined = Pipelined;
  }
  Plan.Tiers.push_back(Main);
  // A loop just too short for so deep a batch must not drop to the smallest.
  constexpr unsigned MiddleFactor = 32;
  if (Factor > MaxSharedFactor) {
    Plan.Tiers.push_back(Main);
    Plan.Tiers.back().Factor = MiddleFactor;
  }
  if (!Main.WideGroups.empty() && !Main.Peel) {
    unsigned Narrowest = std::abs(
        *findWide(P, Factor).front()->Of->Group->constantStride(P.loop()));
    Next = std::min(Factor, std::max(8U, WideBytes / Narrowest));
    Plan.Tiers.push_back(peeledTier(P, Next));
  } else if (Next) {
    Plan.Tiers.push_back({Next, {}});
  }
  if (P.Ragged)
    while (Plan.Tiers.back().Factor > 2)
      Plan.Tiers.push_back({Plan.Tiers.back().Factor / 2, {}});

  // A constant trip count may leave nothing for the smaller tiers.
  const NestAccesses &Accesses = P.Freedom->accesses();
  if (auto Trips = Accesses.tripCount(P.loop())->constant();
      Trips && Main.WideGroups.empty())
    while (Plan.Tiers.size() > 1 && *Trips % Factor < Plan.Tiers.back().Factor)
      Plan.Tiers.pop_back();
  Plan.MinTrips = std::max(Plan.Tiers.back().Factor, 4U);
  return Plan;
}

/// Why \p Plan is out of the question; empty if it is not.
static StringRef findLimit(const LoopProfile &P, const LoopPlan &Plan,
                           unsigned Budget, const PlanningContext &Context) {
  bool Forced = Context.Asked.ForcedUnroll;
  bool Lone = Context.Launches == Regime::FewThreads;
  const TierPlan &Main = Plan.Tiers.front();
  if (instructionCount(P.loop()) * Main.Factor > MaxBatchInstructions ||
      (!Forced &&
       batchSize(P, Main) > (Lone ? MaxLoneBatchSlots : MaxBatchSlots)))
    return "a larger batch would be too much code";
  if (!Forced && !Lone && Main.Factor > MaxSharedFactor)
    return "the largest factor";
  // Where nothing blocks it, ptxas spreads the loads out to fit the budget.
  // Beside shared loads, it is the slow global ones that it then issues late.
  bool MustFit =
      P.Blocked || Main.Pipelined || Context.Reserve ||
      (loadsFrom(P, MemorySpace::Shared) && loadsFrom(P, MemorySpace::Global));
  // With many sums live it has little room to do that in.
  unsigned Allowed = MustFit ? Budget : P.Jammed ? 2 * Budget : UINT_MAX;
  if (!Forced && registersFor(P, Main) + Context.Reserve > Allowed)
    return "more loads in flight would not fit the registers";
  if (auto Trips = P.Freedom->accesses().tripCount(P.loop())->constant();
      Trips && *Trips < Main.Factor)
    return "the loop is no longer";
  return {};
}

/// Keeps loops that are too short to gain out of the tiers.
static void spareShortLoops(LoopPlan &Plan, const LoopProfile &P,
                            const PerScenario<double> &Rolled, unsigned Budget,
                            const Architecture &Arch) {
  for (auto [S, Cycles] : zip_equal(Scenarios, Rolled))
    if (unsigned Trips = tripsIn(S, P);
        S.hasShortLoops() && Trips <= S.InnerTrips &&
        loopCost(P, Plan, Budget, S).cycles(S, Arch, Budget) > Cycles)
      Plan.MinTrips = std::max(Plan.MinTrips, Trips + 1);
}

/// The ways to unroll by \p Factor: all of them, or the one that is forced.
static SmallVector<LoopPlan, 4> enumeratePlans(const LoopProfile &P,
                                               unsigned Factor,
                                               const PlanningContext &Context) {
  const Settings &Asked = Context.Asked;
  bool MayPipeline = P.Freedom->conflicts().empty() && P.EarlyLevels &&
                     Asked.allows(Feature::Pipeline);
  bool MayWiden = Asked.allows(Feature::Wide) && !findWide(P, Factor).empty();
  if (Asked.ForcedUnroll)
    return {
        buildPlan(P, Factor, MayWiden, MayPipeline && Asked.ForcedPipeline)};
  // With registers to spare, one batch of twice the size measures faster.
  MayPipeline &= Context.Launches != Regime::FewThreads;
  SmallVector<LoopPlan, 4> Plans;
  for (bool Wide : {false, true})
    for (bool Pipelined : {false, true})
      if ((MayWiden || !Wide) &&
          (!Pipelined || (MayPipeline && Factor >= MinPipelinedFactor)))
        Plans.push_back(buildPlan(P, Factor, Wide, Pipelined));
  return Plans;
}

LoopChoice UnrollPlanner::choose(unsigned Budget,
                                 const PlanningContext &Context) const {
  const Settings &Asked = Context.Asked;
  LoopChoice Best = leaveRolled(Budget);
  PerScenario<double> Rolled = cyclesOf(Best.Costs, Context.Arch, Budget);
  double BestGain = 1;
  SmallVector<Prediction, 0> Curve;
  StringRef Limit;
  for (unsigned Factor :
       Asked.ForcedUnroll ? ArrayRef(Asked.ForcedUnroll) : ArrayRef(Factors)) {
    StringRef Obstacle;
    bool Improved = false, Possible = false;
    for (const LoopProfile &P : Profiles)
      for (LoopPlan &Plan : enumeratePlans(P, Factor, Context)) {
        if (StringRef Why = findLimit(P, Plan, Budget, Context); !Why.empty()) {
          Obstacle = Why;
          continue;
        }
        if (!Asked.ForcedUnroll)
          spareShortLoops(Plan, P, Rolled, Budget, Context.Arch);
        LoopChoice Choice = price(P, std::move(Plan), Budget);
        double Gain =
            meanSpeedup(Rolled, cyclesOf(Choice.Costs, Context.Arch, Budget),
                        Context.Launches);
        bool Better = Asked.ForcedUnroll || Gain > BestGain * MinImprovement;
        // Last, because building the guard is the costly part.
        if (Better &&
            errorToBool(guardFor(*P.Freedom, Choice.Plan).takeError())) {
          Obstacle = "a dependence is too close for more";
          continue;
        }
        if (!std::exchange(Possible, true))
          Curve.push_back({Factor, 1 / Gain, Choice.Registers});
        else if (1 / Gain < Curve.back().Time)
          Curve.back() = {Factor, 1 / Gain, Choice.Registers};
        if (Better) {
          Best = std::move(Choice);
          BestGain = Gain;
          Improved = true;
        }
      }
    if (Improved)
      Limit = {};
    else if (Limit.empty())
      Limit = Possible ? "more would gain too little" : Obstacle;
    if (!Possible)
      break;
  }
  Best.Curve = std::move(Curve);
  Best.Limit = !Limit.empty()       ? Limit
               : Asked.ForcedUnroll ? "as forced"
                                    : "the largest factor";
  return Best;
}
