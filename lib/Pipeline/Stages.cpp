//===- Stages.cpp - The stages, in their order ----------------------------===//

#include "gpuopt/Pipeline/Stages.h"
#include "gpuopt/Analysis/GridBound.h"
#include "gpuopt/Analysis/LoopTags.h"
#include "gpuopt/Analysis/Subnormals.h"
#include "gpuopt/Pipeline/ModuleState.h"
#include "gpuopt/Pipeline/Options.h"
#include "gpuopt/Plan/NestPlanner.h"
#include "gpuopt/Transforms/Flush.h"
#include "gpuopt/Transforms/Jam.h"
#include "gpuopt/Transforms/Speculate.h"
#include "gpuopt/Transforms/Unroll.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Scalar/ADCE.h"
#include "llvm/Transforms/Scalar/DeadStoreElimination.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/InstSimplifyPass.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Utils/Mem2Reg.h"

using namespace llvm;
using namespace gpuopt;
using NV = Remarks::Argument;

/// Records that a transform has changed the kernel behind its analyses' back.
static void noteTransformed(Attempt &A) {
  A.Transformed = true;
  A.FAM.invalidate(A.Kernel, PreservedAnalyses::none());
}

static auto reportAs(StringRef Outcome, Attempt &A) {
  return [Outcome, &A](const Loop &L, Error Refused) {
    A.Log.addRefusal(L, Outcome, std::move(Refused));
  };
}

static void prepare(Attempt &A) {
  canonicalizeLoops(A.Kernel, A.FAM);
  LoopContext Analyses(A.Kernel, A.FAM);
  A.Planning.NeverShort = A.Planning.Launches != Regime::Any ||
                          A.Planning.Asked.LongLoops ||
                          hasNoShortLoops(Analyses);
  if (!A.Planning.NeverShort && !A.Planning.Asked.ForcedRegisters)
    A.Limits.keepOccupancy("more would slow down a full grid with short loops; "
                           "see -gpuopt-long-loops");
  A.Budget = A.Limits.Budgets.front();
  A.After = A.Before = predictCycles(A.Kernel, Analyses, A.Planning, A.Budget);
}

static void flushRoots(Attempt &A) {
  if (!A.Planning.Asked.allows(Feature::Flush))
    return;
  const LoopInfo &LI = A.FAM.getResult<LoopAnalysis>(A.Kernel);
  for (const Loop *L : reverse(LI)) {
    SmallVector<Instruction *> Roots = findFlushableRoots(*L);
    erase_if(Roots, [&](Instruction *Root) {
      return errorToBool(checkNotOptedOut(*LI.getLoopFor(Root->getParent())));
    });
    if (Roots.empty())
      continue;
    A.Log.add(Remarks::Passed, "Flushed", *L)
        << NV("Roots", Roots.size())
        << " reciprocal square root(s) no longer allow for subnormal inputs";
    for_each(Roots, flushToZero);
    A.Transformed = A.BeyondLLVM = true;
  }
}

static void speculateOnNests(Attempt &A) {
  if (!A.Planning.Asked.allows(Feature::Speculate))
    return;
  std::vector<Promotion> Plans = planSpeculation(
      LoopContext(A.Kernel, A.FAM), reportAs("not speculated on", A));
  if (Plans.empty())
    return;
  for (const Promotion &P : Plans)
    A.Log.add(Remarks::Passed, "Speculated", P.Accesses->nest())
        << "speculated that pointers do not overlap: "
        << NV("Accumulators", P.Accumulators) << " accumulator(s) and "
        << NV("InvariantLoads", P.InvariantLoads)
        << " invariant load(s) kept in registers, under "
        << NV("Comparisons", P.Checks.comparisons().size())
        << " run-time comparison(s)";
  for_each(Plans, speculate);
  A.Planning.Speculated = A.BeyondLLVM = true;
  A.Transformed = true;
  liftCells(A.Kernel, A.FAM);
}

static void jamNests(Attempt &A) {
  if (!A.Planning.Asked.allows(Feature::Jam))
    return;
  std::vector<JamPlan> Plans = planJamming(
      A.Kernel, LoopContext(A.Kernel, A.FAM), A.Limits.Budgets.back(),
      A.Planning, reportAs("not jammed", A));
  if (Plans.empty())
    return;
  for (const JamPlan &P : Plans)
    A.Log.add(Remarks::Passed, "Jammed", P.Nest.Accesses->nest())
        << "unrolled by " << NV("JamFactor", P.Factor)
        << " and its inner loops jammed";
  for (const JamPlan &P : Plans)
    unrollAndJam(P.Nest, P.Factor);
  noteTransformed(A);
  runPasses(A.Kernel, A.FAM, PromotePass(), SimplifyCFGPass(), EarlyCSEPass(),
            InstSimplifyPass(), ADCEPass());
  canonicalizeLoops(A.Kernel, A.FAM);
}

static void reportUnrolling(const Loop &L, const LoopChoice &Choice,
                            Attempt &A) {
  if (!Choice.Curve.empty() && savesRecords(A.Kernel)) {
    Remarks::Remark &R =
        A.Log.add(Remarks::Analysis, "Curve", L)
        << "predicted time, and the occupancy that the registers allow";
    for (const Prediction &P : Choice.Curve)
      R << "; by " << NV("Factor", P.Factor) << ": "
        << NV("Time", formatv("{0:f3}", P.Time).str()) << ", "
        << NV("Occupancy", A.Planning.Arch.occupancy(P.Registers)) << "%";
  }
  if (Choice.Plan.Tiers.empty()) {
    A.Log.add(Remarks::Missed, "NoGain", L) << "not unrolled: " << Choice.Limit;
    return;
  }
  std::string Plan;
  raw_string_ostream OS(Plan);
  Choice.Plan.print(OS);
  A.Log.add(Remarks::Passed, "Unrolled", L)
      << "unrolled " << NV("Plan", Plan) << " (" << Choice.Limit << "): about "
      << NV("Registers", std::min(Choice.Registers, A.Budget)) << " of "
      << NV("Budget", A.Budget) << " registers, "
      << NV("Occupancy", A.Planning.Arch.occupancy(A.Budget)) << "% occupancy";
}

static void unrollLoops(Attempt &A) {
  KernelPlanner Planner(A.Kernel, LoopContext(A.Kernel, A.FAM), A.Planning,
                        reportAs("not unrolled", A));
  KernelPlan Plan = Planner.choose(A.Limits, A.Before);
  A.Budget = Plan.Budget;
  A.BudgetLimit = Plan.Limit;
  A.After = Plan.Cycles;

  // Guards are built first, while the analyses still describe the function.
  SmallVector<std::pair<const LoopChoice *, Guard>, 0> Work;
  for (const auto &[L, Choice] : Plan.Loops) {
    reportUnrolling(*L, Choice, A);
    if (!Choice.Freedom)
      continue;
    Work.emplace_back(&Choice,
                      cantFail(guardFor(*Choice.Freedom, Choice.Plan)));
    A.BeyondLLVM |= Choice.Freedom->overcomesAliasing();
  }
  if (Work.empty())
    return;
  for (const auto &[Choice, Checks] : Work)
    unrollInBatches(*Choice->Freedom, Checks, Choice->Plan);
  noteTransformed(A);
  runPasses(A.Kernel, A.FAM, PromotePass(), InstSimplifyPass(), ADCEPass(),
            SimplifyCFGPass(), EarlyCSEPass(), DSEPass());
}

static void setBudget(Attempt &A) {
  dropSpeculatedScopes(A.Kernel);
  A.FAM.invalidate(A.Kernel, PreservedAnalyses::none());
  if (A.Limits.Enforceable)
    setRegisterCap(A.Kernel, A.Budget);
}

ArrayRef<Stage> gpuopt::allStages() {
  static constexpr Stage Stages[] = {
      // Also predicts the cost that the other stages have to beat.
      {"prepare", prepare},
      // First, so that the others plan for the cheaper instructions.
      {"flush", flushRoots},
      // Before jamming, which needs inner loops without stores.
      {"speculate", speculateOnNests},
      // Before unrolling, which fills the registers that jamming leaves.
      {"jam", jamNests},
      // Chooses the factors and the register budget together.
      {"unroll", unrollLoops},
      // Hands that budget to ptxas.
      {"budget", setBudget},
  };
  return Stages;
}

void gpuopt::runStages(ArrayRef<Stage> Stages, Attempt &A) {
  if (Stages.front().Run != prepare)
    prepare(A);
  for (const Stage &S : Stages) {
    S.Run(A);
    verifyAfter(S.Name, A.Kernel);
  }
}

void gpuopt::verifyAfter(StringRef Name, const Function &Kernel) {
  if (shouldVerifyStages() && verifyFunction(Kernel, &errs()))
    reportFatalInternalError("gpuopt-" + Name + " broke " + Kernel.getName());
}
