//===- Optimizer.cpp - Try the stages on each kernel ----------------------===//

#include "gpuopt/Pipeline/Optimizer.h"
#include "gpuopt/Analysis/Kernel.h"
#include "gpuopt/Analysis/RegisterPressure.h"
#include "gpuopt/Pipeline/KernelOptimizer.h"
#include "gpuopt/Pipeline/Options.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace gpuopt;

/// Marks a kernel that has been through the stages, so that a second run skips
/// it.
constexpr StringRef OptimizedAttribute = "gpuopt-optimized";
constexpr unsigned MaxKernelInstructions = 2000;

static bool isEligible(const Function &F) {
  return F.getParent()->getTargetTriple().getArch() == Triple::nvptx64 &&
         !F.isDeclaration() && !F.hasOptNone() &&
         !F.hasFnAttribute(OptimizedAttribute);
}

/// Why the stages do not run on \p F at all; empty if they do.
static std::string findExclusion(const Function &F) {
  if (!isKernel(F))
    return "it is in a function that was not inlined into its kernel";
  if (F.hasOptSize())
    return "the kernel is optimised for size";
  if (F.getInstructionCount() > MaxKernelInstructions)
    return formatv("the kernel has more than {0} instructions",
                   MaxKernelInstructions);
  if (any_of(F, [](const BasicBlock &BB) { return BB.hasAddressTaken(); }))
    return "the kernel takes the address of a label";
  return "";
}

PreservedAnalyses OptimizerPass::run(Module &M, ModuleAnalysisManager &MAM) {
  if (none_of(M, isEligible))
    return PreservedAnalyses::all();
  auto &FAM = MAM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  ModuleState State(M, PendingLevel);
  for (Function &F : M) {
    // An inlined function's own body is still there, but never runs.
    if (!isEligible(F) || (!isKernel(F) && F.use_empty()) ||
        FAM.getResult<LoopAnalysis>(F).empty())
      continue;
    if (std::string Why = findExclusion(F); !Why.empty()) {
      Remarks Log;
      for (const Loop *L : reverse(FAM.getResult<LoopAnalysis>(F)))
        Log.add(Remarks::Missed, "Excluded", *L)
            << "loop left as it was: " << Why;
      Log.emit(F);
    } else if (optimizeKernel(F, FAM, State)) {
      F.addFnAttr(OptimizedAttribute);
    }
  }
  return PreservedAnalyses::none();
}

PreservedAnalyses StagePass::run(Function &F, FunctionAnalysisManager &FAM) {
  if (!isEligible(F) || !findExclusion(F).empty())
    return PreservedAnalyses::all();
  Settings Asked = settingsFromOptions();
  const Architecture &Arch = architectureOf(F);
  // The true count may be lower than the estimate, so allow for the largest
  // block.
  unsigned Assumed = std::min(RegisterPressure(F).inFunction(), 64U);
  Attempt A{
      F, FAM, {Arch, Asked}, RegisterLimits::checked(F, Assumed, Arch, Asked)};
  A.Limits.Enforceable &= !errorToBool(checkSelfContained(F));
  runStages(Only, A);
  A.Log.emit(F);
  return PreservedAnalyses::none();
}
