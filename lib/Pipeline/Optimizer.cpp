//===- Optimizer.cpp - Try the stages on each kernel ----------------------===//

#include "gpuopt/Pipeline/Optimizer.h"
#include "gpuopt/Analysis/Kernel.h"
#include "gpuopt/Analysis/LaunchSummary.h"
#include "gpuopt/Analysis/LoopTags.h"
#include "gpuopt/Analysis/Refusal.h"
#include "gpuopt/Analysis/RegisterPressure.h"
#include "gpuopt/Launch/HostLaunches.h"
#include "gpuopt/Launch/Variants.h"
#include "gpuopt/Pipeline/KernelOptimizer.h"
#include "gpuopt/Pipeline/KernelRecord.h"
#include "gpuopt/Pipeline/KernelRepairer.h"
#include "gpuopt/Pipeline/Options.h"
#include "gpuopt/Pipeline/PinnedKernel.h"
#include "gpuopt/Pipeline/VariantBuilder.h"
#include "gpuopt/Transforms/Cleanup.h"
#include "gpuopt/Transforms/PackedSums.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/WithColor.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace gpuopt;

constexpr unsigned MaxKernelInstructions = 2000;

static bool isEligible(const Function &F) {
  return F.getParent()->getTargetTriple().getArch() == Triple::nvptx64 &&
         !F.isDeclaration() && !F.hasOptNone() &&
         !F.hasFnAttribute(OptimizedAttribute);
}

/// Why nothing may change \p F; empty if something may.
static StringRef findProhibition(const Function &F) {
  if (!isKernel(F))
    return "it is in a function that was not inlined into its kernel";
  if (isOptedOut(F))
    return "an annotation turns gpuopt off for the kernel";
  if (F.hasOptSize())
    return "the kernel is optimised for size";
  if (takesLabelAddress(F))
    return "the kernel takes the address of a label";
  return "";
}

/// Why the stages do not run on \p F at all; empty if they do.
static std::string findExclusion(const Function &F) {
  StringRef Why = findProhibition(F);
  if (Why.empty() && F.getInstructionCount() > MaxKernelInstructions)
    return formatv("the kernel has more than {0} instructions",
                   MaxKernelInstructions);
  return Why.str();
}

static bool optimizeLoops(Function &F, FunctionAnalysisManager &FAM,
                          ModuleState &State) {
  if (FAM.getResult<LoopAnalysis>(F).empty())
    return false;
  std::string Why = findExclusion(F);
  if (Why.empty())
    return optimizeKernel(F, FAM, State);
  Remarks Log;
  for (const Loop *L : reverse(FAM.getResult<LoopAnalysis>(F)))
    Log.add(Remarks::Missed, "Excluded", *L) << "loop left as it was: " << Why;
  Log.emit(F);
  return false;
}

static bool isRepairable(const Function &F) {
  return isEligible(F) && findProhibition(F).empty();
}

static void reportRefusal(Function &Kernel, StringRef Outcome, Error Refused) {
  Remarks Log;
  Log.addRefusal(Kernel, Outcome, std::move(Refused));
  Log.emit(Kernel);
}

/// The copy of \p Kernel to derive variants from; null if it gets none.
static Function *prepareVariants(Function &Kernel, FunctionAnalysisManager &FAM,
                                 const ModuleState &State) {
  if (!State.Asked.allows(Feature::Variants))
    return nullptr;
  auto Check = [&]() -> Error {
    if (std::string Why = findExclusion(Kernel); !Why.empty())
      return refuse("Excluded", Why);
    if (!State.canMeasure(Kernel) && forcedVariants().empty())
      return refuse("Unchecked", "ptxas cannot check them");
    for (const Loop *L :
         FAM.getResult<LoopAnalysis>(Kernel).getLoopsInPreorder())
      if (Error E = checkNotOptedOut(*L))
        return E;
    if (Error E = checkSelfContained(Kernel, State.Asked))
      return E;
    return checkMayHaveVariants(Kernel);
  };
  Error Refused = Check();
  if (!Refused)
    return copyForVariants(Kernel);
  reportRefusal(Kernel, "no variants", std::move(Refused));
  return nullptr;
}

/// Refuses a pinned kernel that needs more than it did.
static Error checkPinnedFits(Function &Kernel, ModuleState &State) {
  if (!State.canMeasure(Kernel))
    return Error::success();
  Resources Before, After;
  if (Error E = joinErrors(State.resourcesOf(Kernel).moveInto(Before),
                           State.measure(Kernel).moveInto(After)))
    return E;
  if (After.Registers > architectureOf(Kernel).stepOf(Before.Registers) ||
      After.StackBytes > Before.StackBytes)
    return refuse("PinnedPressure", "the kernel would need more registers to "
                                    "round as its variants do");
  return Error::success();
}

static std::optional<PinnedKernel> pinOrReport(Function &Kernel,
                                               FunctionAnalysisManager &FAM,
                                               ModuleState &State,
                                               bool WithCallees = true) {
  std::optional<PinnedKernel> Pinned;
  if (Error E =
          PinnedKernel::pin(Kernel, FAM, State, WithCallees).moveInto(Pinned))
    reportRefusal(Kernel, "kernel left as it was", std::move(E));
  return Pinned;
}

/// Runs the repairs and the stages, adds variants, and returns whether the
/// module has changed.
static bool transform(Function &Kernel, const KernelIdentity &Identity,
                      bool WithVariants, FunctionAnalysisManager &FAM,
                      ModuleState &State) {
  std::optional<PinnedKernel> Pinned = pinOrReport(Kernel, FAM, State);
  if (!Pinned)
    return false;
  bool Changed = repairKernel(Kernel, earlyRepairs(), FAM, State);
  Function *Source =
      WithVariants ? prepareVariants(Kernel, FAM, State) : nullptr;
  Changed |= optimizeLoops(Kernel, FAM, State);
  Changed |= repairKernel(Kernel, lateRepairs(), FAM, State);

  bool MustStayPinned = Source && !Changed && !Pinned->agreesWithOriginal();
  if (Error E =
          MustStayPinned ? checkPinnedFits(Kernel, State) : Error::success()) {
    reportRefusal(Kernel, "no variants", std::move(E));
    eraseFunction(*std::exchange(Source, nullptr), FAM);
  }
  bool HasVariants =
      Source && addVariants(Kernel, Identity, *Source, FAM, State);
  if (!Changed && !(HasVariants && MustStayPinned))
    Pinned->unpin();
  else
    Kernel.addFnAttr(RewrittenAttribute);
  return Changed || HasVariants;
}

static void optimize(Function &Kernel, bool WithVariants,
                     FunctionAnalysisManager &FAM, ModuleState &State) {
  // Before any change, so that a profile outlives a release.
  KernelIdentity Identity(Kernel);
  KernelRecord Record(Kernel, Identity, FAM, State);
  if (!isRepairable(Kernel)) {
    // These only give their reasons.
    if (WithVariants)
      prepareVariants(Kernel, FAM, State);
    optimizeLoops(Kernel, FAM, State);
  } else if (transform(Kernel, Identity, WithVariants, FAM, State)) {
    Kernel.addFnAttr(OptimizedAttribute);
  }
  Record.emit();
}

PreservedAnalyses OptimizerPass::run(Module &M, ModuleAnalysisManager &MAM) {
  if (none_of(M, isEligible))
    return PreservedAnalyses::all();
  auto &FAM = MAM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  ModuleState State(M, Compiler);
  if (Error E = profileFromOptions().moveInto(State.Measured)) {
    M.getContext().emitError("gpuopt: " + toString(std::move(E)));
    return PreservedAnalyses::all();
  }
  SmallVector<Function *> Functions(
      make_pointer_range(make_filter_range(M, isEligible)));
  for (Function *F :
       make_filter_range(Functions, [](Function *F) { return isKernel(*F); }))
    optimize(*F, HostChooses && !M.getModuleFlag("openmp-device"), FAM, State);
  append_range(Functions, State.eraseUnusedCallees(FAM));
  // An inlined function's own body is still there, but never runs.
  for (Function *F : Functions)
    if (!isKernel(*F) && !F->use_empty())
      optimizeLoops(*F, FAM, State);
  return PreservedAnalyses::none();
}

PreservedAnalyses StagePass::run(Function &F, FunctionAnalysisManager &FAM) {
  if (!isEligible(F) || !findExclusion(F).empty())
    return PreservedAnalyses::all();
  ModuleState State(*F.getParent(), Compiler);
  if (!pinOrReport(F, FAM, State, /*WithCallees=*/false))
    return PreservedAnalyses::none();
  const Architecture &Arch = architectureOf(F);
  // The true count may be lower than the estimate, so allow for the largest
  // block.
  unsigned Assumed = std::min(RegisterPressure(F).inFunction(), 64U);
  Attempt A{F,
            FAM,
            {Arch, State.Asked},
            RegisterLimits::checked(F, Assumed, Arch, State.Asked)};
  A.Limits.Enforceable &= !errorToBool(checkSelfContained(F, State.Asked));
  runStages(Only, A);
  A.Log.emit(F);
  return PreservedAnalyses::none();
}

PreservedAnalyses RepairPass::run(Module &M, ModuleAnalysisManager &MAM) {
  auto &FAM = MAM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  ModuleState State(M, Compiler);
  for (Function *F : SmallVector<Function *>(make_pointer_range(M)))
    if (isRepairable(*F) && pinOrReport(*F, FAM, State)) {
      RepairJob Job{*F, FAM, State.Asked, State.Callees};
      runRepairs(Only, Job);
      Job.Log.emit(*F);
    }
  State.eraseUnusedCallees(FAM);
  return PreservedAnalyses::none();
}

PreservedAnalyses LatePass::run(Function &F, FunctionAnalysisManager &) {
  return F.hasFnAttribute(RewrittenAttribute) && unpackShortSums(F)
             ? PreservedAnalyses::none()
             : PreservedAnalyses::all();
}

PreservedAnalyses IdlePass::run(Module &M, ModuleAnalysisManager &) {
  if (none_of(M, isKernel))
    return PreservedAnalyses::all();
  // As a diagnostic of clang's, -Werror would make it break the build.
  if (std::optional<AssemblerJob> Job = findAssemblerJob(M);
      !Job || Job->IsFirst)
    WithColor::warning(errs(), "gpuopt")
        << M.getSourceFileName()
        << ": the plugin does nothing at this optimisation level; use -O2 or "
           "-O3\n";
  return PreservedAnalyses::all();
}

PreservedAnalyses HostPass::run(Module &M, ModuleAnalysisManager &) {
  bool Changed = !M.getTargetTriple().isGPU() &&
                 settingsFromOptions().allows(Feature::Variants) &&
                 rewriteLaunches(M, shouldGenerateProfile());
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}
