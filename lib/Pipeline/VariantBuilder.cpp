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
  void add(const Proposal &P, bool Forced);
  Expected<Built> build(const Proposal &P, bool Forced);
  Error runStagesOn(Built &B, const Proposal &P, unsigned Reserve);
  Error checkGain(const Built &B, const Proposal &P);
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

Error VariantBuilder::checkGain(const Built &B, const Proposal &P) {
  if (!P.MinGain)
    return Error::success();
  auto GainOver = [&](const PerScenario<double> &Rival) {
    return meanSpeedup(Rival, B.Cycles, *P.Plan.Launches) >= P.MinGain
               ? Error::success()
               : refuse("NoGain", "the predicted gain is too small");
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

void VariantBuilder::add(const Proposal &P, bool Forced) {
  Expected<Built> B = build(P, Forced);
  if (!B)
    return refuseAs("no variant '" + P.Plan.name() + "'", B.takeError());
  B->Variant->addFnAttr(OptimizedAttribute);
  LaunchRule Rule = P.Rule;
  Rule.Variant = Writer.addVariant(*B->Variant, P.Plan, B->Registers, Arch);
  Writer.addRule(Rule);
  Log.add(Remarks::Passed, "Variant", Kernel)
      << "added the variant '" << NV("Plan", P.Plan.name()) << "', with up to "
      << NV("Registers", B->Registers) << " registers";
}

bool VariantBuilder::run() {
  for (const VariantPlan &Plan : forcedVariants())
    add({Plan}, /*Forced=*/true);
  if (forcedVariants().empty())
    for (const Proposal &P :
         proposeVariants(Source, Summary, Asked, FAM,
                         [&](StringRef Outcome, Error Refused) {
                           refuseAs(Outcome, std::move(Refused));
                         }))
      add(P, /*Forced=*/false);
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
