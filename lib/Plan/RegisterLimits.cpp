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

/// Whether \p I calls a function that takes registers of the kernel's.
static bool isRealCall(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call && !Call->isInlineAsm() && !Call->getIntrinsicID() &&
         !(Call->getCalledFunction() &&
           isProvidedByDriver(*Call->getCalledFunction()));
}

Error gpuopt::checkSelfContained(const Function &Kernel,
                                 const Settings &Asked) {
  // With relocatable code a callee may be compiled on its own, and so is one
  // that can be called through a pointer. Its needs then show only at the link.
  bool Relocatable = Asked.Job && Asked.Job->isRelocatable();
  if (const Instruction *Call = findReached(Kernel, [&](const Instruction &I) {
        if (!isRealCall(I))
          return false;
        const Function *Callee = cast<CallBase>(I).getCalledFunction();
        return Relocatable || !Callee || !Callee->hasLocalLinkage() ||
               Callee->hasAddressTaken();
      }))
    return refuse("ExternalCall",
                  "the kernel calls a function that may be compiled apart from "
                  "it, so its registers cannot be checked",
                  Call);
  return Error::success();
}

/// Whether no cap at all is safe: one could break the device link, make a
/// callee spill there, or override what the user has told ptxas.
static bool forbidsCaps(const Function &Kernel, const Settings &Asked) {
  return Asked.Job ? Asked.Job->hasOtherLimits()
                   : findReached(Kernel, isRealCall) != nullptr;
}

Error RegisterLimits::checkEnforceable() const {
  if (Required && !Enforceable)
    return refuse("UncheckedResidency",
                  "nothing shows that as many blocks would stay resident on a "
                  "newer GPU");
  return Error::success();
}

void RegisterLimits::startAt(unsigned Registers) {
  if (Registers >= Budgets.front())
    return;
  Budgets.insert(Budgets.begin(), Registers);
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
      Limits.Ceiling = "the build's register cap allows no more";
      break;
    }
    Limits.Budgets.push_back(Step);
  }
  if (Limits.Budgets.empty())
    Limits.Budgets.push_back(Arch.registerSteps().back());
  // Where the count here need not be the one that runs, the kernel may well
  // launch with the largest block.
  bool MayRuleOutBlock = !Bounded && !LargestBlock && Asked.mayEmbedPTX() &&
                         maxBlockThreads(Baseline) < MaxBlockThreads;
  Limits.Enforceable = !MayRuleOutBlock && !forbidsCaps(Kernel, Asked);
  if (!mayWaitForOtherBlocks(Kernel))
    return Limits;
  // No count is known for a newer GPU, so only the least cap is safe there.
  Limits.Required = Asked.mayEmbedPTX();
  if (Limits.Required)
    Limits.startAt(Architecture::conservative().registerSteps().front());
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
