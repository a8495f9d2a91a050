//===- Approximations.cpp - Approximations of constants -------------------===//

#include "gpuopt/Analysis/Approximations.h"
#include "gpuopt/Analysis/Assembly.h"
#include "gpuopt/Analysis/Constancy.h"
#include "gpuopt/Analysis/Refusal.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace gpuopt;

bool gpuopt::isApproximation(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call || Call->arg_empty())
    return false;
  // The back end has nothing else for these.
  if (is_contained(
          {Intrinsic::exp2, Intrinsic::log2, Intrinsic::sin, Intrinsic::cos},
          Call->getIntrinsicID()))
    return true;
  StringRef Name = isa<IntrinsicInst>(I) ? Call->getCalledFunction()->getName()
                                         : assemblyOf(I).value_or("");
  return Name.contains(".approx") || Name.contains("div.full");
}

/// ptxas leaves the first guesses of a double's reciprocal and root to the GPU.
static bool mayBeFolded(const Instruction &I) {
  if (!isApproximation(I))
    return false;
  StringRef Name =
      assemblyOf(I).value_or(cast<CallBase>(I).getCalledOperand()->getName());
  return !I.getType()->isDoubleTy() || !Name.contains(".approx.ftz");
}

/// The only argument, or the divisor.
static const Value *inputOf(const CallBase &Call) {
  return Call.getArgOperand(Call.arg_size() - 1);
}

SmallVector<CallBase *> gpuopt::findVaryingApproximations(Function &F) {
  SmallVector<CallBase *> Found;
  for (Instruction &I : make_filter_range(instructions(F), mayBeFolded))
    Found.push_back(cast<CallBase>(&I));
  if (Found.empty())
    return Found;
  Constants Values(F, LoopInfo(DominatorTree(F)),
                   [](const Loop &) { return false; });
  erase_if(Found, [&](CallBase *Call) {
    return Values.of(inputOf(*Call)) == Constancy::Always;
  });
  return Found;
}

Error gpuopt::checkApproximationsVary(Function &F,
                                      FunctionAnalysisManager &FAM) {
  auto IsMarked = [](const Instruction &I) {
    return isa<CallBase>(I) && cast<CallBase>(I).hasFnAttr(VariesAttribute);
  };
  if (none_of(instructions(F), IsMarked))
    return Error::success();
  // Only a pragma has a longer loop unrolled completely.
  constexpr unsigned MaxUnrolledTrips = 1024;
  ScalarEvolution &SE = FAM.getResult<ScalarEvolutionAnalysis>(F);
  Constants Values(F, FAM.getResult<LoopAnalysis>(F), [&](const Loop &L) {
    unsigned Trips = SE.getSmallConstantMaxTripCount(&L);
    return Trips && (Trips <= MaxUnrolledTrips ||
                     findOptionMDForLoop(&L, "llvm.loop.unroll.enable"));
  });
  for (Instruction &I : make_filter_range(instructions(F), IsMarked))
    if (Values.of(inputOf(cast<CallBase>(I))) != Constancy::Never)
      return refuse("FoldedApproximation",
                    "an approximation could get a constant input, which ptxas "
                    "computes differently from the GPU",
                    &I);
  return Error::success();
}
