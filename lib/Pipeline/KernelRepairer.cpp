//===- KernelRepairer.cpp - Repairs that ptxas has checked ----------------===//

#include "gpuopt/Pipeline/KernelRepairer.h"
#include "gpuopt/Analysis/Approximations.h"
#include "gpuopt/Analysis/Callees.h"
#include "gpuopt/Analysis/Refusal.h"
#include "gpuopt/Analysis/RegisterPressure.h"
#include "gpuopt/Plan/RegisterLimits.h"
#include "gpuopt/Transforms/Snapshot.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace gpuopt;
using NV = Remarks::Argument;

namespace {
class KernelRepairer {
public:
  KernelRepairer(Function &Kernel, FunctionAnalysisManager &FAM,
                 ModuleState &State)
      : Kernel(Kernel), FAM(FAM), State(State), Arch(architectureOf(Kernel)) {}

  bool run(ArrayRef<Repair> Repairs);

private:
  Error check(Snapshot &Original, RepairJob &Job);
  void tryLowerStep(Resources &Needed, unsigned UsualStep);

  Function &Kernel;
  FunctionAnalysisManager &FAM;
  ModuleState &State;
  const Architecture &Arch;
  Settings Asked = State.Asked;
};
} // namespace

/// Whether so much local memory is gone that it is worth some occupancy.
static bool freesStack(const Resources &Before, const Resources &After) {
  constexpr unsigned LeastBytes = 32;
  return After.StackBytes + LeastBytes <= Before.StackBytes &&
         4 * After.StackBytes <= 3 * Before.StackBytes;
}

/// ptxas does not know what a few registers more cost. Caps the kernel one step
/// lower if it is just above that, or above its usual one, and fits.
void KernelRepairer::tryLowerStep(Resources &Needed, unsigned UsualStep) {
  constexpr unsigned JustAbove = 4;
  unsigned Cap =
      std::min(UsualStep,
               Arch.stepOf(std::max(Needed.Registers, JustAbove) - JustAbove));
  // With relocatable code, a callee may spill under a cap that the probe fits.
  if (Cap >= Needed.Registers || !knownCallsOf(Kernel).empty())
    return;
  AttributeList Uncapped = Kernel.getAttributes();
  setRegisterCap(Kernel, Cap);
  std::optional<Resources> Capped = expectedToOptional(State.measure(Kernel));
  if (Capped && Capped->StackBytes <= Needed.StackBytes)
    Needed = *Capped;
  else
    Kernel.setAttributes(Uncapped);
}

Error KernelRepairer::check(Snapshot &Original, RepairJob &Job) {
  if (Error E = checkSelfContained(Kernel, Asked))
    return E;
  Error Folded = checkApproximationsVary(Kernel, FAM);
  FAM.clear(Kernel, Kernel.getName());
  if (Folded)
    return Folded;
  if (Error E = State.ForKernels.check())
    return E;
  if (!State.canMeasure(Kernel))
    return RegisterLimits::unchecked(
               Kernel, RegisterPressure(Kernel).inFunction(), Asked)
        .takeError();

  Original.swap();
  Expected<Resources> Before = State.resourcesOf(Kernel);
  RegisterLimits Limits;
  if (Before)
    Limits = State.limitsOf(Kernel, Before->Registers);
  Original.swap();
  if (!Before)
    return Before.takeError();
  if (Error E = Limits.checkEnforceable())
    return E;
  if (is_contained(Job.Applied, Feature::Arrays) && !Before->StackBytes)
    return refuse("NoGain", "LLVM keeps the arrays in registers by itself");

  Expected<Resources> After = State.measure(Kernel);
  if (!After)
    return After.takeError();
  unsigned Allowed = freesStack(*Before, *After) ? Limits.Budgets.back()
                                                 : Limits.Budgets.front();
  // The real compilation may differ a little from the probe's, and only a cap
  // keeps that from ruling out a launch.
  constexpr unsigned Slack = 8;
  if (Limits.Enforceable &&
      (Limits.Required || After->Registers > Allowed ||
       After->Registers + Slack > Limits.Budgets.back())) {
    setRegisterCap(Kernel, std::min(Allowed, Arch.stepOf(After->Registers)));
    After = State.measure(Kernel);
    if (!After)
      return After.takeError();
  }
  if (After->Registers > Allowed ||
      (!freesStack(*Before, *After) &&
       (After->Registers > Limits.Budgets.front() ||
        After->SpillBytes > Before->SpillBytes ||
        After->StackBytes > Before->StackBytes)))
    return refuse("Spills", "the kernel would spill with " + Twine(Allowed) +
                                " registers");
  if (Limits.Enforceable)
    tryLowerStep(*After, Limits.Budgets.front());
  Job.Log.add(Remarks::Analysis, "Repaired", Kernel)
      << "ptxas uses " << NV("RegistersAfter", After->Registers)
      << " registers and " << NV("StackAfter", After->StackBytes)
      << " bytes of stack, before " << NV("RegistersBefore", Before->Registers)
      << " and " << NV("StackBefore", Before->StackBytes);
  State.Known[&Kernel] = *After;
  return Error::success();
}

bool KernelRepairer::run(ArrayRef<Repair> Repairs) {
  FAM.clear(Kernel, Kernel.getName());
  Snapshot Original(Kernel);
  RepairJob Job{Kernel, FAM, Asked, State.Callees};
  runRepairs(Repairs, Job);
  FAM.clear(Kernel, Kernel.getName());
  bool Kept = !Job.Applied.empty();
  if (Kept)
    if (Error Refused = check(Original, Job)) {
      Job.Log.takeBack(std::move(Refused));
      Kept = false;
      State.ForKernels.charge(Kernel);
    }
  if (!Kept)
    Original.restore();
  Job.Log.emit(Kernel);

  // These add the most registers, and the others may still pay without them.
  for (Feature Costly : {Feature::Arrays, Feature::Inline})
    if (!Kept && is_contained(Job.Applied, Costly)) {
      Asked.Disabled.push_back(Costly);
      return run(Repairs);
    }
  return Kept;
}

bool gpuopt::repairKernel(Function &Kernel, ArrayRef<Repair> Repairs,
                          FunctionAnalysisManager &FAM, ModuleState &State) {
  return KernelRepairer(Kernel, FAM, State).run(Repairs);
}
