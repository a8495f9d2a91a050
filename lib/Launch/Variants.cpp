//===- Variants.cpp - Derive a variant from a kernel ----------------------===//

#include "gpuopt/Launch/Variants.h"
#include "gpuopt/Analysis/Contraction.h"
#include "gpuopt/Analysis/LaunchIndices.h"
#include "gpuopt/Analysis/Refusal.h"
#include "gpuopt/Transforms/AssumeApart.h"
#include "gpuopt/Transforms/Cleanup.h"
#include "gpuopt/Transforms/Merge.h"
#include "gpuopt/Transforms/PinContraction.h"
#include "gpuopt/Transforms/Spread.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Scalar/ADCE.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/InstSimplifyPass.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace gpuopt;

Function *gpuopt::copyForVariants(Function &Kernel) {
  SmallVector<Type *> Parameters(Kernel.getFunctionType()->params());
  Parameters.append(2, Type::getInt32Ty(Kernel.getContext()));
  Function *Copy = Function::Create(
      FunctionType::get(Kernel.getReturnType(), Parameters, /*isVarArg=*/false),
      GlobalValue::InternalLinkage, Kernel.getAddressSpace(), "gpuopt_copy",
      Kernel.getParent());
  ValueToValueMapTy Map;
  for (auto [Old, New] : zip_first(Kernel.args(), Copy->args())) {
    New.setName(Old.getName());
    Map[&Old] = &New;
  }
  SmallVector<ReturnInst *> Returns;
  CloneFunctionInto(Copy, &Kernel, Map,
                    CloneFunctionChangeType::LocalChangesOnly, Returns);
  // Again, because cloning has copied the kernel's visibility.
  Copy->setLinkage(GlobalValue::InternalLinkage);
  return Copy;
}

static Error useProof(Function &Variant, FunctionAnalysisManager &FAM) {
  const LoopInfo &LI = FAM.getResult<LoopAnalysis>(Variant);
  for (const Loop *L : LI)
    if (Error E = checkContractionIsStable(*L))
      return E;
  FormulaBuilder Formulas(LI, FAM.getResult<DominatorTreeAnalysis>(Variant));
  Footprint Touched(Variant, Formulas);
  // A stored product can be forwarded outside loops, too.
  if (any_of(Touched.Regions,
             [](const Region &R) { return R.Read && R.Written; }))
    if (Error E = checkContractionIsStable(Variant))
      return E;
  assumeApart(Touched);
  liftCells(Variant, FAM);
  return Error::success();
}

static Error changeGrid(Function &Variant, const VariantPlan &Plan,
                        FunctionAnalysisManager &FAM) {
  if (Plan.Grid == GridChange::None)
    return Error::success();
  if (Plan.Grid == GridChange::Split)
    return checkSplittable(Variant);
  if (Plan.Grid == GridChange::Spread) {
    Expected<Spreading> S =
        Spreading::analyze(Variant, LoopContext(Variant, FAM));
    if (!S)
      return S.takeError();
    spread(*S);
  } else {
    Expected<Merging> M = Plan.Grid == GridChange::MergeBlocks
                              ? Merging::ofBlocks(Variant, Plan.Dimension, FAM)
                              : Merging::ofNeighbours(Variant, FAM);
    if (!M)
      return M.takeError();
    merge(Variant, *M, Plan.Lanes);
  }
  FAM.invalidate(Variant, PreservedAnalyses::none());
  runPasses(Variant, FAM, InstSimplifyPass(), ADCEPass(), SimplifyCFGPass(),
            EarlyCSEPass());
  return Error::success();
}

Error gpuopt::reshapeVariant(Function &Variant, const VariantPlan &Plan,
                             FunctionAnalysisManager &FAM) {
  // The host's conditions for neighbours describe the code from before a proof.
  if (Plan.Proved && Plan.Grid == GridChange::MergeNeighbours)
    return refuse("ProvedNeighbours",
                  "neighbours are merged only without a proof");
  // Otherwise the stages pin what they move.
  if (Plan.Proved || Plan.Lanes > 1 || Plan.Grid == GridChange::Spread) {
    for (const Loop *L : FAM.getResult<LoopAnalysis>(Variant))
      pinContraction(*L);
    pinContraction(Variant);
  }
  FAM.invalidate(Variant, PreservedAnalyses::none());
  if (Plan.Proved)
    if (Error E = useProof(Variant, FAM))
      return E;
  return changeGrid(Variant, Plan, FAM);
}
