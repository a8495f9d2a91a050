//===- KernelOptimizer.cpp - Attempts at one kernel -----------------------===//

#include "gpuopt/Pipeline/KernelOptimizer.h"
#include "gpuopt/Analysis/Approximations.h"
#include "gpuopt/Analysis/Refusal.h"
#include "gpuopt/Analysis/RegisterPressure.h"
#include "gpuopt/Transforms/Snapshot.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/StructuralHash.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace gpuopt;
using NV = Remarks::Argument;

/// The registers to hold back in each attempt, while the result does not fit.
constexpr unsigned Reserves[] = {0, 6, 20};

namespace {
class KernelOptimizer {
public:
  KernelOptimizer(Function &Kernel, FunctionAnalysisManager &FAM,
                  ModuleState &State)
      : Kernel(Kernel), FAM(FAM), State(State), Arch(architectureOf(Kernel)),
        Estimate(RegisterPressure(Kernel).inFunction()) {}

  bool run();

private:
  Error optimize();
  Error optimizeUnchecked(const Twine &Why);
  Error optimizeChecked(const Resources &Before);
  Error tryStages(const RegisterLimits &Limits, unsigned Reserve);
  Error checkFit(const Resources &Before);
  void reportBudget(const Resources &Before, const Resources &After);
  void undo();

  Function &Kernel;
  FunctionAnalysisManager &FAM;
  ModuleState &State;
  const Architecture &Arch;
  unsigned Estimate;
  const Settings &Asked = State.Asked;
  std::optional<Snapshot> Original;
  std::optional<Attempt> Last;
  /// What ptxas said of each body and budget; a retry may give the same again.
  DenseMap<std::pair<stable_hash, unsigned>, Resources> Measured;
};
} // namespace

void KernelOptimizer::undo() {
  if (!Original)
    return;
  FAM.clear(Kernel, Kernel.getName());
  Original->restore();
  Original.reset();
}

Error KernelOptimizer::tryStages(const RegisterLimits &Limits,
                                 unsigned Reserve) {
  undo();
  FAM.clear(Kernel, Kernel.getName());
  Original.emplace(Kernel);
  Attempt &A =
      Last.emplace(Attempt{Kernel, FAM, {Arch, Asked, Reserve}, Limits});
  runStages(allStages(), A);
  if (!A.Transformed)
    return refuse("NothingToDo", "no loop can be improved");
  if (Error E = checkApproximationsVary(Kernel, FAM))
    return E;
  if (Asked.forcesPlan())
    return Error::success();
  if (losesSomewhere(A.Before, A.After, A.Planning))
    return refuse("Loss", "some launches would be slower");
  if (!isWorthwhile(A.Before, A.After, Regime::Any,
                    A.BeyondLLVM || A.Planning.NeverShort))
    return refuse("NoGain", "the predicted gain is too small");
  return Error::success();
}

Error KernelOptimizer::optimizeUnchecked(const Twine &Why) {
  Expected<RegisterLimits> Limits =
      RegisterLimits::unchecked(Kernel, Estimate, Asked);
  if (!Limits)
    return Limits.takeError();
  if (Error E = tryStages(*Limits, 0))
    return E;
  Last->Log.add(Remarks::Analysis, "Unchecked", Kernel)
      << "no register budget set: " << Why.str();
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
    if (S.weightIn(Regime::Any))
      R << StringRef(Comma)
        << formatv(" {0:f1}x for {1}", Old / New, S.Name).str();
}

Error KernelOptimizer::checkFit(const Resources &Before) {
  if (Kernel.getInstructionCount() > MaxOptimizedInstructions &&
      !Asked.forcesPlan())
    return refuse("TooMuchCode", "the kernel would have more than " +
                                     Twine(MaxOptimizedInstructions) +
                                     " instructions");
  std::pair Key(StructuralHash(Kernel, /*DetailedHash=*/true), Last->Budget);
  bool IsNew = !Measured.contains(Key);
  if (IsNew) {
    Expected<Resources> Fresh = State.measure(Kernel);
    if (!Fresh)
      return Fresh.takeError();
    Measured[Key] = *Fresh;
  }

  const Resources &After = Measured[Key];
  bool Spills = After.SpillBytes > Before.SpillBytes ||
                After.StackBytes > Before.StackBytes;
  if (!Spills && After.Registers <= Last->Budget) {
    State.ForKernels.reward(Kernel);
    reportBudget(Before, After);
    State.Known[&Kernel] = After;
    State.Predicted[&Kernel] = Last->After;
    return Error::success();
  }
  if (IsNew && !Asked.forcesPlan())
    State.ForKernels.charge(Kernel);
  if (Spills)
    return refuse("Spills",
                  "it would spill with " + Twine(Last->Budget) + " registers");
  return refuse("OverBudget", "it would need " + Twine(After.Registers) +
                                  " registers, and may have " +
                                  Twine(Last->Budget));
}

Error KernelOptimizer::optimizeChecked(const Resources &Before) {
  RegisterLimits Limits = State.limitsOf(Kernel, Before.Registers);
  if (Error E = Limits.checkEnforceable())
    return E;
  for (const unsigned *Reserve = Reserves;; ++Reserve) {
    if (Error E = tryStages(Limits, *Reserve))
      return E;
    Error Misfit = checkFit(Before);
    if (!Misfit || std::next(Reserve) == std::end(Reserves) ||
        errorToBool(State.ForKernels.check()))
      return Misfit;
    consumeError(std::move(Misfit));
    // A smaller budget would only spill more.
    Limits.Least = Last->Budget;
  }
}

Error KernelOptimizer::optimize() {
  if (Error E = checkSelfContained(Kernel, Asked))
    return E;
  if (!Architecture::lookup(architectureName(Kernel)))
    return optimizeUnchecked("the architecture '" + architectureName(Kernel) +
                             "' is not known");
  if (!State.Assembler)
    return optimizeUnchecked(State.Unchecked);

  // Most kernels end here, and never cost a run of ptxas.
  if (Error E =
          tryStages(RegisterLimits::checked(Kernel, Estimate, Arch, Asked), 0))
    return E;
  if (Error E = State.ForKernels.check())
    return E;
  undo();
  Expected<Resources> Before = State.resourcesOf(Kernel);
  return Before ? optimizeChecked(*Before)
                : optimizeUnchecked(toString(Before.takeError()));
}

bool KernelOptimizer::run() {
  Error Refused = optimize();
  bool Changed = !Refused;
  Remarks Log = Last ? std::move(Last->Log) : Remarks();
  if (!Changed) {
    undo();
    // Without an attempt, the loops have no remarks of their own yet.
    if (!Last)
      for (const Loop *L : reverse(FAM.getResult<LoopAnalysis>(Kernel)))
        Log.add(Remarks::Passed, "", *L);
    Log.retract(Kernel, std::move(Refused));
  }
  Log.emit(Kernel);
  return Changed;
}

bool gpuopt::optimizeKernel(Function &Kernel, FunctionAnalysisManager &FAM,
                            ModuleState &State) {
  return KernelOptimizer(Kernel, FAM, State).run();
}
