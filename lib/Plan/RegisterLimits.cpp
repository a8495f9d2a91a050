//===- RegisterLimits.cpp - The budgets that a kernel may have ------------===//

#include "gpuopt/Plan/RegisterLimits.h"
#include "gpuopt/Analysis/Kernel.h"
#include "gpuopt/Analysis/Refusal.h"
#include "gpuopt/Analysis/Synchronization.h"
#include "gpuopt/Target/Probe.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;
using namespace gpuopt;

unsigned gpuopt::boundedThreads(const Function &Kernel) {
  for (StringRef Name : {"nvvm.reqntid", "nvvm.maxntid"}) {
    if (!Kernel.hasFnAttribute(Name))
      continue;
    unsigned Threads = 1;
    for (StringRef Extent :
         split(Kernel.getFnAttribute(Name).getValueAsString(), ','))
      if (unsigned N = 0; to_integer(Extent.trim(), N))
        Threads = SaturatingMultiply(Threads, N);
    return std::min(Threads, MaxBlockThreads);
  }
  return 0;
}

/// With relocatable device code a callee may be compiled on its own. Then its
/// needs show only at the link, which also fails if they pass the caller's cap.
static bool mayCallOtherObjects(const Function &Kernel) {
  return anyReachedInstruction(Kernel, [](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    if (!Call || Call->isInlineAsm() || Call->getIntrinsicID())
      return false;
    const Function *Callee = Call->getCalledFunction();
    return !Callee ||
           !(Callee->hasLocalLinkage() || isProvidedByDriver(*Callee));
  });
}

Error gpuopt::checkSelfContained(const Function &Kernel) {
  if (mayCallOtherObjects(Kernel))
    return refuse("ExternalCall",
                  "the kernel calls a function that may be in another object, "
                  "so its registers cannot be checked");
  return Error::success();
}

void RegisterLimits::keepOccupancy(StringRef Why) {
  if (Budgets.size() > 1)
    Ceiling = Why;
  Budgets.truncate(1);
}

RegisterLimits RegisterLimits::checked(const Function &Kernel,
                                       unsigned Baseline,
                                       const Architecture &Arch,
                                       const Settings &Asked,
                                       unsigned LargestBlock) {
  RegisterLimits Limits;

  if (unsigned Own =
          Kernel.getFnAttributeAsParsedInteger(RegisterCapAttribute)) {
    Limits.Budgets = {Own};
    Limits.Ceiling = "the kernel has its own register cap";
    return Limits;
  }

  Limits.Enforceable = true;
  unsigned Bounded = boundedThreads(Kernel);
  unsigned MinBlocks = Kernel.getFnAttributeAsParsedInteger("nvvm.minctasm");
  auto Obstacle = [&](unsigned Registers) -> StringRef {
    if (maxBlockThreads(Registers) < (Bounded ? Bounded
                                      : LargestBlock
                                          ? LargestBlock
                                          : maxBlockThreads(Baseline)))
      return "more would rule out blocks that launch today";
    if (MinBlocks &&
        (!Bounded || Arch.residentBlocks(Registers, Bounded) < MinBlocks))
      return "more would break the launch bounds";

    return {};
  };

  Limits.Ceiling = "a thread can have no more";
  for (unsigned Step : Arch.registerSteps()) {
    if (Step < Baseline)
      continue;
    if (StringRef Why = Obstacle(Step);
        !Why.empty() && !Limits.Budgets.empty()) {
      Limits.Ceiling = Why;
      break;
    }
    if (Asked.MaxRegisters && Step >= Asked.MaxRegisters) {
      Limits.Budgets.push_back(Asked.MaxRegisters);
      Limits.Ceiling = "-gpuopt-max-registers allows no more";
      break;
    }
    Limits.Budgets.push_back(Step);
  }
  if (Limits.Budgets.empty())
    Limits.Budgets.push_back(Arch.registerSteps().back());
  if (mayWaitForOtherBlocks(Kernel))
    Limits.keepOccupancy(
        "the kernel may rely on its blocks being resident together");
  return Limits;
}

Expected<RegisterLimits> RegisterLimits::unchecked(const Function &Kernel,
                                                   unsigned Estimate,
                                                   const Settings &Asked) {
  // What ptxas aims at by itself, and far enough below 64 for a bad estimate.
  constexpr unsigned SafeBudget = 32, SafeEstimate = 40;
  if (Estimate > SafeEstimate)
    return refuse("UncheckedPressure",
                  "without ptxas, nothing shows that a kernel of about " +
                      Twine(Estimate) + " registers would stay within 64");
  if (mayWaitForOtherBlocks(Kernel))
    return refuse(
        "UncheckedOccupancy",
        "without ptxas, nothing shows that as many blocks would stay resident");
  RegisterLimits Limits;
  Limits.Budgets = {Asked.MaxRegisters
                        ? std::min(Asked.MaxRegisters, SafeBudget)
                        : SafeBudget};
  Limits.Ceiling = "ptxas cannot check the result";
  return Limits;
}
