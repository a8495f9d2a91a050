//===- Optimizer.cpp - Try the stages on each kernel ----------------------===//

#include "gpuopt/Pipeline/Optimizer.h"
#include "gpuopt/Analysis/Refusal.h"
#include "gpuopt/Analysis/RegisterPressure.h"
#include "gpuopt/Pipeline/Options.h"
#include "gpuopt/Target/Probe.h"
#include "gpuopt/Transforms/Snapshot.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace gpuopt;
using NV = Remarks::Argument;

/// Marks a kernel that has been through the stages, so that a second run skips
/// it.
constexpr StringRef OptimizedAttribute = "gpuopt-optimized";
constexpr unsigned MaxKernelInstructions = 10000;
/// The registers to hold back in each attempt, while ptxas reports spills.
constexpr unsigned Reserves[] = {0, 6, 20};

static bool isKernel(const Function &F) {
  return F.getCallingConv() == CallingConv::PTX_Kernel;
}

static bool isEligible(const Function &F) {
  return F.getParent()->getTargetTriple().getArch() == Triple::nvptx64 &&
         !F.isDeclaration() && !F.hasOptNone() &&
         !F.hasFnAttribute(OptimizedAttribute);
}

static const Architecture &architectureOf(const Function &F) {
  const Architecture *Known = Architecture::lookup(architectureName(F));
  return Known ? *Known : Architecture::conservative();
}

namespace {
/// Everything that is done to one kernel.
class KernelOptimizer {
public:
  /// \p Checker is null without ptxas, and \p Unchecked then says why.
  KernelOptimizer(Function &Kernel, FunctionAnalysisManager &FAM,
                  const Probe *Checker, StringRef Unchecked)
      : Kernel(Kernel), FAM(FAM), Checker(Checker), Unchecked(Unchecked),
        Arch(architectureOf(Kernel)), Original(Kernel) {}

  void run();

private:
  Error tryStages(const RegisterLimits &Limits, unsigned Reserve);
  Error optimizeUnchecked(unsigned Estimate);
  Error optimizeChecked(unsigned Estimate);
  Error checkFit(const Resources &Before, const Resources &After) const;
  void reportBudget(const Resources &Before, const Resources &After);
  void undo();

  Function &Kernel;
  FunctionAnalysisManager &FAM;
  const Probe *Checker;
  std::string Unchecked;
  const Architecture &Arch;
  Settings Asked = settingsFromOptions();
  Snapshot Original;
  std::optional<Attempt> Last;
};
} // namespace

void KernelOptimizer::undo() {
  FAM.invalidate(Kernel, PreservedAnalyses::none());
  Original.restore();
}

Error KernelOptimizer::tryStages(const RegisterLimits &Limits,
                                 unsigned Reserve) {
  Attempt &A =
      Last.emplace(Attempt{Kernel, FAM, {Arch, Asked, Reserve}, Limits});
  runStages(allStages(), A);
  if (!A.Transformed)
    return refuse("NothingToDo", "no loop can be improved");
  if (Asked.forcesPlan() || isWorthwhile(A.Before, A.After))
    return Error::success();
  return refuse("NoGain", losesSomewhere(A.Before, A.After)
                              ? "some launches would be slower"
                              : "the predicted gain is too small");
}

Error KernelOptimizer::optimizeUnchecked(unsigned Estimate) {
  Expected<RegisterLimits> Limits =
      RegisterLimits::unchecked(Kernel, Estimate, Asked);
  if (!Limits)
    return Limits.takeError();
  if (Error E = tryStages(*Limits, 0))
    return E;
  Last->Log.add(Remarks::Analysis, "Unchecked", Kernel)
      << "no register budget set: " << Unchecked;
  return Error::success();
}

Error KernelOptimizer::checkFit(const Resources &Before,
                                const Resources &After) const {
  if (After.SpillBytes > Before.SpillBytes ||
      After.StackBytes > Before.StackBytes)
    return refuse("Spills",
                  "it would spill with " + Twine(Last->Budget) + " registers");
  if (After.Registers > Last->Budget)
    return refuse("OverBudget", "it would need " + Twine(After.Registers) +
                                    " registers, and may have " +
                                    Twine(Last->Budget));
  return Error::success();
}

void KernelOptimizer::reportBudget(const Resources &Before,
                                   const Resources &After) {
  Remarks::Remark &R = Last->Log.add(Remarks::Analysis, "Budget", Kernel);
  R << "budget of " << NV("Budget", Last->Budget) << " registers ("
    << Last->BudgetLimit << "): ptxas uses "
    << NV("RegistersAfter", After.Registers) << ", before "
    << NV("RegistersBefore", Before.Registers) << "; occupancy "
    << NV("OccupancyAfter", Arch.occupancy(After.Registers)) << "%, before "
    << NV("OccupancyBefore", Arch.occupancy(Before.Registers))
    << "%; predicted speed-up";
  ListSeparator Comma(",");
  for (auto [S, Old, New] : zip_equal(Scenarios, Last->Before, Last->After))
    R << StringRef(Comma)
      << formatv(" {0:f1}x for {1}", Old / New, S.Name).str();
}

Error KernelOptimizer::optimizeChecked(unsigned Estimate) {
  // Most kernels end here, and never cost a run of ptxas.
  if (Error E =
          tryStages(RegisterLimits::checked(Kernel, Estimate, Arch, Asked), 0))
    return E;
  undo();
  Expected<Resources> Before = Checker->measure(Kernel);
  if (!Before) {
    Unchecked = toString(Before.takeError());
    return optimizeUnchecked(Estimate);
  }

  RegisterLimits Limits =
      RegisterLimits::checked(Kernel, Before->Registers, Arch, Asked);
  for (const unsigned &Reserve : Reserves) {
    if (Error E = tryStages(Limits, Reserve))
      return E;
    Expected<Resources> After = Checker->measure(Kernel);
    if (!After)
      return refuse("PtxasFailed", toString(After.takeError()));
    Error Misfit = checkFit(*Before, *After);
    if (!Misfit)
      reportBudget(*Before, *After);
    if (!Misfit || &Reserve == std::prev(std::end(Reserves)))
      return Misfit;
    consumeError(std::move(Misfit));
    // A smaller budget would only spill more.
    Limits.Least = Last->Budget;
    undo();
  }
  llvm_unreachable("the last attempt returns");
}

void KernelOptimizer::run() {
  unsigned Estimate = RegisterPressure(Kernel).inFunction();
  Error Refused =
      Checker ? optimizeChecked(Estimate) : optimizeUnchecked(Estimate);
  Remarks Log = Last ? std::move(Last->Log) : Remarks();
  if (Refused) {
    Log.retract(Kernel, std::move(Refused));
    undo();
  } else {
    Kernel.addFnAttr(OptimizedAttribute);
  }
  Log.emit(Kernel);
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
  std::optional<Probe> Checker;
  std::string NoPtxas;
  if (Expected<Ptxas> Found = ptxasFromOptions())
    Checker = Probe{std::move(*Found), PendingLevel};
  else
    NoPtxas = toString(Found.takeError());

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
    } else if (!Architecture::lookup(architectureName(F))) {
      KernelOptimizer(
          F, FAM, nullptr,
          ("the architecture '" + architectureName(F) + "' is not known").str())
          .run();
    } else {
      KernelOptimizer(F, FAM, Checker ? &*Checker : nullptr, NoPtxas).run();
    }
  }
  return PreservedAnalyses::none();
}

PreservedAnalyses StagePass::run(Function &F, FunctionAnalysisManager &FAM) {
  if (!isEligible(F) || !findExclusion(F).empty())
    return PreservedAnalyses::all();
  Settings Asked = settingsFromOptions();
  const Architecture &Arch = architectureOf(F);
  unsigned Estimate = RegisterPressure(F).inFunction();
  // The true count may be lower than the estimate, so assume the largest block.
  unsigned Assumed = std::min(Estimate, 64U);
  Attempt A{
      F, FAM, {Arch, Asked}, RegisterLimits::checked(F, Assumed, Arch, Asked)};
  runStages(Only, A);
  A.Log.emit(F);
  return PreservedAnalyses::none();
}
