//===- VariantBuilder.cpp - The variants of one kernel --------------------===//

#include "gpuopt/Pipeline/VariantBuilder.h"
#include "gpuopt/Analysis/Approximations.h"
#include "gpuopt/Analysis/Refusal.h"
#include "gpuopt/Analysis/RegisterPressure.h"
#include "gpuopt/Launch/DescriptorWriter.h"
#include "gpuopt/Launch/Publish.h"
#include "gpuopt/Launch/Variants.h"
#include "gpuopt/Pipeline/Options.h"
#include "gpuopt/Pipeline/Repairs.h"
#include "gpuopt/Pipeline/Stages.h"
#include "gpuopt/Plan/VariantPlanner.h"
#include "gpuopt/Transforms/Regrid.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace gpuopt;
using NV = Remarks::Argument;

/// The registers to hold back in each attempt, while the result spills.
constexpr unsigned Reserves[] = {0, 16};

namespace {
struct Built {
  Function *Variant;
  unsigned Registers = 0;
  bool Splits = false;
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

  bool run(const KernelIdentity &Identity);

private:
  void followProfile(const KernelIdentity &Identity);
  SmallVector<LaunchRule, 0> followModel();
  std::optional<unsigned> require(const VariantPlan &Plan);
  unsigned add(const VariantPlan &Plan, const Built &B);
  void addRule(LaunchRule Rule, unsigned Variant);
  Expected<Built> build(const Proposal &P, bool Required);
  Error runStagesOn(Built &B, const Proposal &P, unsigned Reserve);
  Error checkGain(Built &B, const Proposal &P);
  Error checkFit(Built &B, bool Required);

  Function &Kernel;
  Function &Source;
  FunctionAnalysisManager &FAM;
  ModuleState &State;
  const Architecture &Arch;
  const Settings &Asked = State.Asked;
  LaunchSummary Summary;
  DescriptorWriter Writer;
  Remarks Log;
  /// The variants so far, by the names of their plans.
  StringMap<unsigned> Added;
};
} // namespace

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
  unsigned Estimate = std::min(RegisterPressure(F).inFunction() + Reserve / 2,
                               MaxThreadRegisters);
  RegisterLimits Limits = RegisterLimits::checked(F, Estimate, Arch, Refined,
                                                  largestBlockFor(Plan));
  B.Registers = std::min(Plan.Registers ? Plan.Registers : MaxThreadRegisters,
                         Limits.Budgets.back());
  if (Plan.Launches) {
    Attempt A{F, FAM, {Arch, Refined, Reserve}, Limits};
    A.Planning.Launches = *Plan.Launches;
    runStages(allStages(), A);
    if (P.MinGain && !A.Transformed && !Plan.Proved && Plan.Lanes == 1)
      return refuse("NothingToDo", "no loop can be improved");
    if (Plan.Launches == Regime::Any && P.MinGain &&
        losesSomewhere(A.Before, A.After, A.Planning))
      return refuse("Loss", "some launches would be slower");
    // A lone warp has the register file to itself, and ptxas can put it to use.
    if (A.Transformed || Plan.Launches != Regime::FewThreads)
      B.Registers = A.Budget;
    B.Log = std::move(A.Log);
    transform(A.After, B.Cycles.begin(),
              [&](double Cycles) { return Cycles / Plan.Lanes; });
  }
  // A cap is also leave to use that many, and ptxas knows the build's own.
  bool OnlyWeCap =
      Asked.MaxRegisters &&
      (!Asked.Job || Asked.Job->valueOf("maxrregcount") != Asked.MaxRegisters);
  if (Limits.Enforceable && (Plan.Launches || Plan.Registers || OnlyWeCap))
    setRegisterCap(F, B.Registers);

  RepairJob Job{F, FAM, Refined, State.Callees};
  runRepairs(lateRepairs(), Job);
  B.Splits = Plan.Grid == GridChange::Split ||
             (Plan.Grid == GridChange::MergeBlocks &&
              maxBlockThreads(B.Registers) < MaxBlockThreads);
  if (B.Splits)
    splitBlocks(F);
  verifyAfter("variants", F);
  FAM.invalidate(F, PreservedAnalyses::none());
  if (Error E = checkApproximationsVary(F, FAM))
    return E;
  if (F.getInstructionCount() > MaxOptimizedInstructions)
    return refuse("TooMuchCode", "it would have more than " +
                                     Twine(MaxOptimizedInstructions) +
                                     " instructions");
  return checkGain(B, P);
}

Error VariantBuilder::checkFit(Built &B, bool Required) {
  if (!State.canMeasure(Kernel))
    return Error::success();
  Expected<Resources> Needed = State.measure(*B.Variant);
  if (!Needed)
    return Needed.takeError();
  Resources Allowed;
  if (Needed->StackBytes)
    if (Error E = State.resourcesOf(Kernel).moveInto(Allowed))
      return E;

  if (Needed->StackBytes > Allowed.StackBytes ||
      Needed->SpillBytes > Allowed.SpillBytes) {
    if (!Required)
      State.ForVariants.charge(*B.Variant);
    return refuse("Spills",
                  "it would spill with " + Twine(B.Registers) + " registers");
  }
  if (!Required)
    State.ForVariants.reward(*B.Variant);
  B.Registers = Needed->Registers;
  return Error::success();
}

Expected<Built> VariantBuilder::build(const Proposal &P, bool Required) {
  if (Error E = P.Plan.checkAllowed(Asked))
    return E;
  for (const unsigned *Reserve = Reserves;; ++Reserve) {
    if (!Required)
      if (Error E = State.ForVariants.check())
        return E;
    ValueToValueMapTy Copies;
    Built B{CloneFunction(&Source, Copies)};
    Error Refused = runStagesOn(B, P, *Reserve);
    bool MayRetry =
        !Refused && P.Plan.Launches && std::next(Reserve) != std::end(Reserves);
    if (!Refused)
      Refused = checkFit(B, Required);
    if (!Refused)
      return B;

    eraseFunction(*B.Variant, FAM);
    if (!MayRetry)
      return Refused;
    consumeError(std::move(Refused));
  }
}

unsigned VariantBuilder::add(const VariantPlan &Plan, const Built &B) {
  publishVariant(*B.Variant, Source, Kernel, Plan);
  B.Variant->addFnAttr(OptimizedAttribute);
  B.Variant->addFnAttr(RewrittenAttribute);
  Remarks::Remark &R = Log.add(Remarks::Passed, "Variant", Kernel);
  R << "added the variant '" << NV("Plan", Plan.name()) << "'";
  if (B.Variant->hasFnAttribute(RegisterCapAttribute))
    R << " with " << NV("Registers", B.Registers) << " registers";
  if (B.Gain)
    R << formatv("; predicted speed-up {0:f1}x", B.Gain).str();
  Log.addDetails("in the variant '" + Plan.name() + "': ", B.Log);
  return Added[Plan.name()] =
             Writer.addVariant(*B.Variant, Plan, B.Registers, B.Splits, Arch);
}

void VariantBuilder::addRule(LaunchRule Rule, unsigned Variant) {
  Rule.Variant = Variant;
  Writer.addRule(Rule);
}

/// Skips the cost model, but neither the legality checks nor ptxas's.
std::optional<unsigned> VariantBuilder::require(const VariantPlan &Plan) {
  if (auto Found = Added.find(Plan.name()); Found != Added.end())
    return Found->second;
  Expected<Built> B = build({Plan}, /*Required=*/true);
  if (B)
    return add(Plan, *B);
  Log.addRefusal(Kernel, "no variant '" + Plan.name() + "'", B.takeError());
  return std::nullopt;
}

/// Returns the rules for the variants that it has added.
SmallVector<LaunchRule, 0> VariantBuilder::followModel() {
  SmallVector<Proposal, 0> Proposals = proposeVariants(
      Source, Summary, Asked, FAM, [&](StringRef Outcome, Error Refused) {
        Log.addRefusal(Kernel, Outcome, std::move(Refused));
      });
  // Backwards, because a variant must beat those that it is preferred to.
  SmallVector<LaunchRule, 0> Rules;
  double ToBeat = 1;
  for (Proposal &P : reverse(Proposals)) {
    bool ForFullGrids = P.Plan.Launches == Regime::LongLoops;
    if (ForFullGrids)
      P.MinGain *= ToBeat;
    Expected<Built> B = build(P, /*Required=*/false);
    if (!B) {
      Log.addRefusal(Kernel, "no variant '" + P.Plan.name() + "'",
                     B.takeError());
      continue;
    }
    if (ForFullGrids)
      ToBeat = B->Gain;
    P.Rule.Variant = add(P.Plan, *B);
    Rules.insert(Rules.begin(), P.Rule);
  }
  return Rules;
}

void VariantBuilder::followProfile(const KernelIdentity &Identity) {
  Expected<std::vector<TunedRule>> Tuned = State.Measured.rulesFor(Identity);
  if (!Tuned)
    return Kernel.getContext().diagnose(DiagnosticInfoGeneric(
        "gpuopt: " + toString(Tuned.takeError()), DS_Warning));
  for (const auto &[Rule, Winner] : *Tuned)
    if (std::optional<unsigned> Variant =
            Winner ? require(*Winner) : LaunchRule::Original)
      addRule(Rule, *Variant);
}

bool VariantBuilder::run(const KernelIdentity &Identity) {
  for (const VariantPlan &Plan : forcedVariants())
    if (std::optional<unsigned> Variant = require(Plan))
      addRule(LaunchRule(), *Variant);
  if (forcedVariants().empty()) {
    SmallVector<LaunchRule, 0> Otherwise = followModel();
    followProfile(Identity);
    for (const LaunchRule &Rule : Otherwise)
      Writer.addRule(Rule);
  }
  if (shouldGenerateProfile()) {
    Writer.enableProfiling(Identity.asJSONMembers());
    for (const VariantPlan &Plan : proposeTrials(Source, Summary, Asked))
      require(Plan);
  }
  Log.emit(Kernel);
  return Writer.write(Kernel);
}

bool gpuopt::addVariants(Function &Kernel, const KernelIdentity &Identity,
                         Function &Source, FunctionAnalysisManager &FAM,
                         ModuleState &State) {
  canonicalizeLoops(Source, FAM);
  bool Added = VariantBuilder(Kernel, Source, FAM, State).run(Identity);
  eraseFunction(Source, FAM);
  return Added;
}
