//===- Variants.cpp - Derive a variant from a kernel ----------------------===//

#include "gpuopt/Launch/Variants.h"
#include "gpuopt/Analysis/LaunchIndices.h"
#include "gpuopt/Analysis/Refusal.h"
#include "gpuopt/Analysis/Synchronization.h"
#include "gpuopt/Transforms/AssumeApart.h"
#include "gpuopt/Transforms/Cleanup.h"
#include "gpuopt/Transforms/Merge.h"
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
  if (Error E = checkNoAcquire(Variant))
    return E;
  FormulaBuilder Formulas(FAM.getResult<LoopAnalysis>(Variant),
                          FAM.getResult<DominatorTreeAnalysis>(Variant));
  assumeApart(Footprint(Variant, Formulas));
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
  if (Plan.Proved)
    if (Error E = useProof(Variant, FAM))
      return E;
  return changeGrid(Variant, Plan, FAM);
}
