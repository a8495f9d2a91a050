//===- LaunchSummary.cpp - What the host needs to know --------------------===//

#include "gpuopt/Analysis/LaunchSummary.h"
#include "gpuopt/Analysis/Kernel.h"
#include "gpuopt/Analysis/LaunchIndices.h"
#include "gpuopt/Analysis/Refusal.h"
#include "gpuopt/Analysis/Synchronization.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace gpuopt;

template <typename LoopsT>
static Formula foldTrips(FormulaNode::Operation Op, const LoopsT &Loops,
                         FormulaBuilder &Formulas) {
  std::optional<Formula> Result;
  for (const Loop *L : Loops) {
    Formula Trips = Formulas.trips(*L);
    Result = Result ? Formulas.combine(Op, *Result, Trips) : Trips;
  }
  return Result.value_or(UnknownFormula);
}

static SmallVector<Loop *, 4> innermostLoops(const LoopInfo &LI) {
  SmallVector<Loop *, 4> Loops = LI.getLoopsInPreorder();
  erase_if(Loops, [](const Loop *L) { return !L->isInnermost(); });
  return Loops;
}

LaunchSummary::LaunchSummary(Function &Kernel, FunctionAnalysisManager &FAM)
    : LI(FAM.getResult<LoopAnalysis>(Kernel)),
      Formulas(LI, FAM.getResult<DominatorTreeAnalysis>(Kernel)),
      ShortestLoop(foldTrips(FormulaNode::Min, innermostLoops(LI), Formulas)),
      LongestLoop(
          foldTrips(FormulaNode::Max, LI.getLoopsInPreorder(), Formulas)),
      OuterLoop(foldTrips(FormulaNode::Min, LI, Formulas)),
      Touched(Kernel, Formulas),
      DistinctIndices(findDistinctIndices(
          Kernel, FAM.getResult<DominatorTreeAnalysis>(Kernel))) {}

bool LaunchSummary::gainsFromProof() const {
  auto MayAlias = [](const Region &R) { return !R.Restricted; };
  return count_if(Touched.Regions, MayAlias) > 1 &&
         any_of(Touched.Regions, [&](const Region &R) {
           return MayAlias(R) && any_of(R.Accesses, [&](const Instruction *I) {
                    return I->mayWriteToMemory() &&
                           LI.getLoopFor(I->getParent());
                  });
         });
}

Error gpuopt::checkMayHaveVariants(const Function &Kernel) {
  constexpr unsigned MaxParameterBytes = 4000;
  uint64_t Bytes = 0;
  for (const Argument &Param : Kernel.args()) {
    Type *Ty =
        Param.hasByValAttr() ? Param.getParamByValType() : Param.getType();
    Bytes = alignTo(Bytes, std::max(Kernel.getDataLayout().getABITypeAlign(Ty),
                                    Param.getParamAlign().valueOrOne())) +
            Kernel.getDataLayout().getTypeAllocSize(Ty);
  }
  if (Kernel.arg_size() > MaxVariedParameters || Bytes > MaxParameterBytes ||
      Kernel.isVarArg())
    return refuse("ManyParameters", "the kernel has too many parameters");
  for (StringRef Name : {"nvvm.reqntid", "nvvm.cluster_dim",
                         "nvvm.maxclusterrank", "nvvm.blocksareclusters"})
    if (Kernel.hasFnAttribute(Name))
      return refuse("FixedShape",
                    "the kernel states its block or cluster size");
  if (mayWaitForOtherBlocks(Kernel))
    return refuse("MayWait",
                  "the kernel may rely on its blocks being resident together");
  return Error::success();
}
