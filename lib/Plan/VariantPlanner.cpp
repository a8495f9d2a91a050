//===- VariantPlanner.cpp - Which variants to try -------------------------===//

#include "gpuopt/Plan/VariantPlanner.h"
#include "gpuopt/Analysis/LaunchIndices.h"
#include "gpuopt/Analysis/Merging.h"
#include "gpuopt/Analysis/Refusal.h"
#include "gpuopt/Analysis/Synchronization.h"
#include "gpuopt/Plan/Latency.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace gpuopt;

/// Below this many iterations, a loop gains less than the choice costs.
constexpr unsigned MinTrips = 8;
/// From this many on, loads in flight are worth more than occupancy.
constexpr unsigned LongTrips = 32;
constexpr unsigned FewWarpsPerSM = 16;
/// What a merged grid must still have, with loops and without.
constexpr unsigned MergedLoopWarpsPerSM = 12, MergedFlatWarpsPerSM = 40;
constexpr unsigned MaxIdlePercent = 15;
/// With more issue slots, a thread outlasts the start of its block and its
/// loads.
constexpr double MaxFlatSlots = 140;
constexpr unsigned MaxMergedInstructions = 160;
constexpr double MinBudgetGain = 1.1, MinMergeGain = 1.15;

unsigned gpuopt::largestBlockFor(const VariantPlan &Plan) {
  if (Plan.Launches == Regime::FewThreads || Plan.Registers)
    return 256;
  return Plan.Launches && Plan.Lanes > 1 ? 512 : MaxBlockThreads;
}

static bool usesProof(const Function &Kernel, const LaunchSummary &Summary,
                      const Settings &Asked) {
  return Asked.allows(Feature::Prove) && Summary.gainsFromProof() &&
         !errorToBool(checkNoAcquire(Kernel));
}

namespace {
class Proposer {
public:
  Proposer(Function &Kernel, const LaunchSummary &Summary,
           const Settings &Asked, FunctionAnalysisManager &FAM,
           function_ref<void(StringRef, Error)> OnRefusal)
      : Kernel(Kernel), Summary(Summary), Asked(Asked), FAM(FAM),
        OnRefusal(OnRefusal), Proved(usesProof(Kernel, Summary, Asked)) {}

  SmallVector<Proposal, 0> run();

private:
  void add(VariantPlan Plan, std::initializer_list<Condition> Conditions,
           double MinGain = 0);
  Expected<Merging>
  findMergeDimension(function_ref<Error(const Merging &)> Check);
  Error proposeFlatMerges();
  Error proposeLoopMerges();
  Condition longLoops() const;
  void proposeForLoops();

  Function &Kernel;
  const LaunchSummary &Summary;
  const Settings &Asked;
  FunctionAnalysisManager &FAM;
  function_ref<void(StringRef, Error)> OnRefusal;
  bool Proved;
  SmallVector<Proposal, 0> Proposals;
};
} // namespace

void Proposer::add(VariantPlan Plan,
                   std::initializer_list<Condition> Conditions,
                   double MinGain) {
  Plan.Proved = Proved;
  copy(Conditions,
       Proposals.emplace_back(Proposal{Plan, {}, MinGain}).Rule.Conditions);
}

/// Prefers y, where lanes share what neighbouring threads load together.
Expected<Merging>
Proposer::findMergeDimension(function_ref<Error(const Merging &)> Check) {
  auto Try = [&](unsigned Dimension) -> Expected<Merging> {
    Expected<Merging> M = Merging::ofBlocks(Kernel, Dimension, FAM);
    if (Error E = M ? Check(*M) : M.takeError())
      return E;
    return M;
  };
  if (std::optional<Merging> M = expectedToOptional(Try(1)))
    return std::move(*M);
  return Try(0);
}

Error Proposer::proposeFlatMerges() {
  double Slots = 0;
  for (const Instruction &I : instructions(Kernel))
    Slots += costOf(I).Slots;
  if (Summary.Touched.Regions.empty() || Slots > MaxFlatSlots)
    return refuse("NoGain", "its threads do not wait mostly for memory");
  auto Add = [&](GridChange Grid, unsigned Dimension, unsigned Lanes) {
    add({std::nullopt, Grid, Dimension, Lanes},
        {{Condition::WarpsPerSM, MergedFlatWarpsPerSM * Lanes},
         {Condition::IdlePercent, 0, MaxIdlePercent}});
  };
  if (std::optional<Merging> M =
          expectedToOptional(Merging::ofNeighbours(Kernel, FAM));
      M && M->ElementBytes)
    Add(GridChange::MergeNeighbours, 0, WideBytes / M->ElementBytes);
  Expected<Merging> M =
      findMergeDimension([](const Merging &) { return Error::success(); });
  if (!M)
    return M.takeError();
  Add(GridChange::MergeBlocks, M->Dimension, 4);
  return Error::success();
}

Condition Proposer::longLoops() const {
  ScalarEvolution &SE = FAM.getResult<ScalarEvolutionAnalysis>(Kernel);
  bool Strided = all_of(Summary.LI.getLoopsInPreorder(), [&](const Loop *L) {
    return !L->isInnermost() || isStridedLoop(*L, SE);
  });
  return {Condition::ShortestLoop, Strided ? MinTrips : LongTrips};
}

Error Proposer::proposeLoopMerges() {
  if (Summary.ShortestLoop == UnknownFormula ||
      Kernel.getInstructionCount() > MaxMergedInstructions)
    return refuse("NoGain", "its loops are large, or of unknown length");
  Expected<Merging> M = findMergeDimension([&](const Merging &M) {
    bool Shares = any_of(instructions(Kernel), [&](const Instruction &I) {
      return isa<LoadInst>(I) && Summary.LI.getLoopFor(I.getParent()) &&
             !M.Varying.contains(&I);
    });
    return Shares ? Error::success()
                  : refuse("NoGain",
                           "merged threads would share no load in a loop");
  });
  if (!M)
    return M.takeError();
  for (unsigned Lanes : {8, 4})
    add({Regime::LongLoops, GridChange::MergeBlocks, M->Dimension, Lanes},
        {{Condition::WarpsPerSM, MergedLoopWarpsPerSM * Lanes},
         {Condition::IdlePercent, 0, MaxIdlePercent},
         longLoops()},
        MinMergeGain);
  return Error::success();
}

void Proposer::proposeForLoops() {
  if (Summary.OuterLoop != UnknownFormula)
    add({Regime::Any, GridChange::Spread},
        {{Condition::WarpsPerSM, 0, FewWarpsPerSM},
         {Condition::OuterLoop, MinTrips}});

  Error Unsplit = Asked.allows(Feature::Split)
                      ? checkSplittable(Kernel)
                      : refuse("Disabled", "-gpuopt-disable says so");
  bool Splits = !Unsplit;
  if (!Splits)
    OnRefusal("blocks not split", std::move(Unsplit));
  bool Budgets = Asked.allows(Feature::Budget);
  // Without a split only batches gain, and they lose on loops that turn out
  // short.
  if (Splits || (Budgets && Summary.LongestLoop != UnknownFormula))
    add({Budgets ? Regime::FewThreads : Regime::Any,
         Splits ? GridChange::Split : GridChange::None},
        {{Condition::WarpsPerSM, 0, FewWarpsPerSM},
         {Condition::Waves, 0, 1},
         {Condition::LongestLoop, Splits ? MinTrips : longLoops().Min}},
        Splits ? 0 : MinBudgetGain);

  if (Error E = proposeLoopMerges())
    OnRefusal("threads not merged", std::move(E));
  if (Summary.ShortestLoop != UnknownFormula)
    add({Regime::LongLoops}, {longLoops()}, MinBudgetGain);
  if (Proved)
    add({Regime::Any}, {{Condition::WarpsPerSM, 1}}, MinBudgetGain);
}

SmallVector<Proposal, 0> Proposer::run() {
  if (!Summary.LI.empty())
    proposeForLoops();
  else if (Error E = proposeFlatMerges())
    OnRefusal("threads not merged", std::move(E));
  return std::move(Proposals);
}

SmallVector<Proposal, 0>
gpuopt::proposeVariants(Function &Kernel, const LaunchSummary &Summary,
                        const Settings &Asked, FunctionAnalysisManager &FAM,
                        function_ref<void(StringRef, Error)> OnRefusal) {
  return Proposer(Kernel, Summary, Asked, FAM, OnRefusal).run();
}

SmallVector<VariantPlan, 0> gpuopt::proposeTrials(Function &Kernel,
                                                  const LaunchSummary &Summary,
                                                  const Settings &Asked) {
  bool HasLoops = !Summary.LI.empty();
  bool Proved = usesProof(Kernel, Summary, Asked);
  SmallVector<VariantPlan, 0> Trials = {{}};
  auto Add = [&](std::optional<Regime> Launches, unsigned Unroll,
                 unsigned Registers) -> VariantPlan & {
    return Trials.emplace_back(VariantPlan{Launches, GridChange::None, 0, 1,
                                           Proved, Unroll, 0, Registers});
  };
  // ptxas schedules the same code differently for each budget.
  for (unsigned Registers : {32, 64})
    Add(std::nullopt, 0, Registers);
  if (HasLoops) {
    for (auto [Unroll, Registers] :
         {std::pair(0, 0), {4, 32}, {4, 64}, {8, 40}, {16, 64}, {32, 128}})
      Add(Regime::LongLoops, Unroll, Registers);
    for (unsigned Unroll : {16, 64})
      Add(Regime::FewThreads, Unroll, MaxThreadRegisters).Grid =
          GridChange::Split;
  }

  auto Merge = [&](std::optional<Regime> Launches, unsigned Dimension,
                   unsigned Lanes) {
    VariantPlan &Plan = Add(Launches, 0, 0);
    Plan.Grid = GridChange::MergeBlocks;
    Plan.Dimension = Dimension;
    Plan.Lanes = Lanes;
  };
  bool HasRows = !LaunchIndex{LaunchIndex::Block, 1}.readsIn(Kernel).empty();
  for (unsigned Lanes : {2, 4, 8}) {
    if (HasLoops)
      Merge(Regime::LongLoops, HasRows, Lanes);
    if (!HasLoops || Lanes < 8)
      Merge(std::nullopt, HasRows, Lanes);
  }
  if (HasRows && !HasLoops)
    Merge(std::nullopt, 0, 4);
  return Trials;
}
