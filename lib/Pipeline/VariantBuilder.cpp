//===- VariantBuilder.cpp - The variants of one kernel --------------------===//

#include "gpuopt/Pipeline/VariantBuilder.h"
#include "gpuopt/Analysis/Refusal.h"
#include "gpuopt/Analysis/RegisterPressure.h"
#include "gpuopt/Launch/DescriptorWriter.h"
#include "gpuopt/Launch/Variants.h"
#include "gpuopt/Pipeline/Options.h"
#include "gpuopt/Pipeline/Repairs.h"
#include "gpuopt/Pipeline/Stages.h"
#include "gpuopt/Plan/VariantPlanner.h"
#include "gpuopt/Transforms/Regrid.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace gpuopt;
using NV = Remarks::Argument;

/// The registers to hold back in each attempt, while the result spills.
constexpr unsigned Reserves[] = {0, 16};

namespace {
struct Built {
  Function *Variant;
  unsigned Registers = 0;
  /// For as much work as the kernel does.
  PerScenario<double> Cycles = {};
  /// Over the kernel, if that was predicted.
  double Gain = 0;
  /// What the stages did.
  Remarks Log = {};
};

class VariantBuilder {
public:
  VariantBuilder(Function &Kernel, Function &Source,
                 FunctionAnalysisManager &FAM, ModuleState &State)
      : Kernel(Kernel), Source(Source), FAM(FAM), State(State),
        Arch(architectureOf(Kernel)), Summary(Source, FAM),
        Writer(Source, Summary, FAM) {}

  bool run();

private:
  void tryAll(ArrayRef<Proposal> Proposals, bool Forced);
  void add(const Proposal &P, const Built &B);
  Expected<Built> build(const Proposal &P, bool Forced);
  Error runStagesOn(Built &B, const Proposal &P, unsigned Reserve);
  Error checkGain(Built &B, const Proposal &P);
  Error checkFit(Built &B);
  void refuseAs(const Twine &Outcome, Error Refused);

  Function &Kernel;
  Function &Source;
  FunctionAnalysisManager &FAM;
  ModuleState &State;
  const Architecture &Arch;
  Settings Asked = settingsFromOptions();
  LaunchSummary Summary;
  DescriptorWriter Writer;
  Remarks Log;
};
} // namespace

static void erase(Function &F, FunctionAnalysisManager &FAM) {
  FAM.clear(F, F.getName());
  F.eraseFromParent();
}

void VariantBuilder::refuseAs(const Twine &Outcome, Error Refused) {
  Log.addRefusal(Kernel, Outcome.str(), std::move(Refused));
}

Error VariantBuilder::checkGain(Built &B, const Proposal &P) {
  if (!P.MinGain)
    return Error::success();
  auto GainOver = [&](const PerScenario<double> &Rival) {
    B.Gain = meanSpeedup(Rival, B.Cycles, *P.Plan.Launches);
    return B.Gain >= P.MinGain
               ? Error::success()
               : refuse(
                     "NoGain",
                     formatv("the predicted speed-up is only {0:f2}x", B.Gain));
  };
  if (auto Found = State.Predicted.find(&Kernel);
      Found != State.Predicted.end())
    return GainOver(Found->second);
  auto Plain = [&](unsigned Registers) {
    return predictCycles(Source, LoopContext(Source, FAM), {Arch, Asked},
                         Arch.stepOf(Registers));
  };
  // The estimate spares most kernels a run of ptxas.
  if (Error E = GainOver(Plain(RegisterPressure(Source).inFunction())))
    return E;
  Expected<Resources> Needed = State.resourcesOf(Kernel);
  return Needed ? GainOver(Plain(Needed->Registers)) : Needed.takeError();
}

Error VariantBuilder::runStagesOn(Built &B, const Proposal &P,
                                  unsigned Reserve) {
  Function &F = *B.Variant;
  const VariantPlan &Plan = P.Plan;
  if (Error E = reshapeVariant(F, Plan, FAM))
    return E;
  Settings Refined = Plan.refine(Asked);
  B.Registers = std::min(RegisterPressure(F).inFunction(), MaxThreadRegisters);
  RegisterLimits Limits = RegisterLimits::checked(F, B.Registers, Arch, Refined,
                                                  largestBlockFor(Plan));
  bool Capped = Plan.Registers || Asked.MaxRegisters;
  if (Plan.Launches) {
    Attempt A{F, FAM, {Arch, Refined, Reserve}, Limits};
    A.Planning.Launches = *Plan.Launches;
    runStages(allStages(), A);
    if (P.MinGain && !A.Transformed && !Plan.Proved && Plan.Lanes == 1)
      return refuse("NothingToDo", "no loop can be improved");
    if (Plan.Launches == Regime::Any && P.MinGain &&
        losesSomewhere(A.Before, A.After, A.Planning))
      return refuse("Loss", "some launches would be slower");
    Capped |= A.Transformed;
    B.Log = std::move(A.Log);
    B.Registers = A.Budget;
    transform(A.After, B.Cycles.begin(),
              [&](double Cycles) { return Cycles / Plan.Lanes; });
  }
  // A lone warp has the register file to itself, and ptxas can put it to use.
  if (Plan.Registers || !Plan.Launches ||
      (Plan.Launches == Regime::FewThreads && !Capped))
    B.Registers = std::min(Plan.Registers ? Plan.Registers : MaxThreadRegisters,
                           Limits.Budgets.back());
  if (Limits.Enforceable && (Capped || Plan.Launches == Regime::FewThreads))
    setRegisterCap(F, B.Registers);
  else if (Limits.Enforceable)
    F.removeFnAttr(RegisterCapAttribute);

  RepairJob Job{F, FAM, Refined, State.Callees};
  runRepairs(lateRepairs(), Job);
  if (Plan.Grid == GridChange::Split)
    splitBlocks(F);
  verifyAfter("variants", F);
  if (F.getInstructionCount() > MaxOptimizedInstructions)
    return refuse("TooMuchCode", "it would have more than " +
                                     Twine(MaxOptimizedInstructions) +
                                     " instructions");
  return checkGain(B, P);
}

Error VariantBuilder::checkFit(Built &B) {
  // Without a cap ptxas does not spill, and a launch that fails falls back.
  if (!State.canMeasure(Kernel) ||
      !B.Variant->hasFnAttribute(RegisterCapAttribute))
    return Error::success();
  Expected<Resources> Needed = State.measure(*B.Variant);
  if (!Needed)
    return Needed.takeError();
  Resources Allowed;
  if (Needed->StackBytes)
    if (Error E = State.resourcesOf(Kernel).moveInto(Allowed))
      return E;
  int64_t Cost = B.Variant->getInstructionCount() + ModuleState::ProbeOverhead;
  if (Needed->StackBytes > Allowed.StackBytes ||
      Needed->SpillBytes > Allowed.SpillBytes) {
    State.Patience -= Cost;
    return refuse("Spills",
                  "it would spill with " + Twine(B.Registers) + " registers");
  }
  State.Patience += Cost;
  B.Registers = Needed->Registers;
  return Error::success();
}

Expected<Built> VariantBuilder::build(const Proposal &P, bool Forced) {
  for (const unsigned *Reserve = Reserves;; ++Reserve) {
    if (!Forced)
      if (Error E = State.checkPatience())
        return E;
    Built B{createVariant(Source, Kernel, P.Plan)};
    Error Refused = runStagesOn(B, P, *Reserve);
    bool MayRetry =
        !Refused && P.Plan.Launches && std::next(Reserve) != std::end(Reserves);
    if (!Refused)
      Refused = checkFit(B);
    if (!Refused)
      return B;

    erase(*B.Variant, FAM);
    if (!MayRetry)
      return Refused;
    consumeError(std::move(Refused));
  }
}

void VariantBuilder::add(const Proposal &P, const Built &B) {
  B.Variant->addFnAttr(OptimizedAttribute);
  LaunchRule Rule = P.Rule;
  Rule.Variant = Writer.addVariant(*B.Variant, P.Plan, B.Registers, Arch);
  Writer.addRule(Rule);
  Remarks::Remark &R = Log.add(Remarks::Passed, "Variant", Kernel);
  R << "added the variant '" << NV("Plan", P.Plan.name()) << "'";
  if (B.Variant->hasFnAttribute(RegisterCapAttribute))
    R << " with " << NV("Registers", B.Registers) << " registers";
  if (B.Gain)
    R << formatv("; predicted speed-up {0:f1}x", B.Gain).str();
  Log.addDetails("in the variant '" + P.Plan.name() + "': ", B.Log);
}

void VariantBuilder::tryAll(ArrayRef<Proposal> Proposals, bool Forced) {
  // Backwards, because a variant must beat those that it is preferred to.
  SmallVector<std::pair<Proposal, Built>, 0> Kept;
  double ToBeat = 1;
  for (Proposal P : reverse(Proposals)) {
    bool ForFullGrids = P.Plan.Launches == Regime::LongLoops;
    if (ForFullGrids)
      P.MinGain *= ToBeat;
    Expected<Built> B = build(P, Forced);
    if (!B) {
      refuseAs("no variant '" + P.Plan.name() + "'", B.takeError());
      continue;
    }
    if (ForFullGrids)
      ToBeat = B->Gain;
    Kept.emplace_back(P, std::move(*B));
  }
  for (const auto &[P, B] : reverse(Kept))
    add(P, B);
}

bool VariantBuilder::run() {
  SmallVector<Proposal, 0> Proposals;
  for (const VariantPlan &Plan : forcedVariants())
    Proposals.push_back({Plan});
  bool Forced = !Proposals.empty();
  if (!Forced)
    Proposals = proposeVariants(Source, Summary, Asked, FAM,
                                [&](StringRef Outcome, Error Refused) {
                                  refuseAs(Outcome, std::move(Refused));
                                });
  tryAll(Proposals, Forced);
  Log.emit(Kernel);
  return Writer.write(Kernel);
}

bool gpuopt::addVariants(Function &Kernel, Function &Source,
                         FunctionAnalysisManager &FAM, ModuleState &State) {
  canonicalizeLoops(Source, FAM);
  bool Added = VariantBuilder(Kernel, Source, FAM, State).run();
  erase(Source, FAM);
  return Added;
}
