//===- Cleanup.cpp - LLVM's passes between the transforms -----------------===//

#include "gpuopt/Transforms/Cleanup.h"
#include "gpuopt/Analysis/Kernel.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/InstSimplifyPass.h"
#include "llvm/Transforms/Scalar/LICM.h"
#include "llvm/Transforms/Scalar/LoopPassManager.h"
#include "llvm/Transforms/Scalar/LoopRotation.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace gpuopt;

void gpuopt::canonicalizeLoops(Function &F, FunctionAnalysisManager &FAM) {
  // The adaptor adds loop simplification and LCSSA.
  runPasses(F, FAM, createFunctionToLoopPassAdaptor(LoopRotatePass()));
}

void gpuopt::liftCells(Function &F, FunctionAnalysisManager &FAM) {
  FAM.invalidate(F, PreservedAnalyses::none());
  runPasses(F, FAM,
            createFunctionToLoopPassAdaptor(LICMPass(LICMOptions()),
                                            /*UseMemorySSA=*/true),
            EarlyCSEPass(/*UseMemorySSA=*/true), InstSimplifyPass(),
            SimplifyCFGPass());
  canonicalizeLoops(F, FAM);
}

Function *gpuopt::copyPrivately(Function &F, StringRef Suffix,
                                ValueToValueMapTy &Map) {
  Function *Copy = CloneFunction(&F, Map);
  Copy->setName(F.getName() + Suffix);
  Copy->setComdat(nullptr);
  Copy->setLinkage(GlobalValue::InternalLinkage);
  return Copy;
}

SmallVector<Function *> gpuopt::eraseUnreached(ArrayRef<Function *> Copies,
                                               FunctionAnalysisManager &FAM) {
  SmallPtrSet<Function *, 8> All(from_range, Copies), Reached;
  for (Function *Copy : Copies)
    if (any_of(Copy->users(), [&](User *Call) {
          return !All.contains(cast<CallBase>(Call)->getFunction());
        }))
      Reached.insert_range(reachedFunctions(*Copy));
  SmallVector<Function *> Kept, Dead;
  for (Function *Copy : Copies)
    (Reached.contains(Copy) ? Kept : Dead).push_back(Copy);
  // They may call each other.
  for (Function *Copy : Dead)
    Copy->dropAllReferences();
  for (Function *Copy : Dead)
    eraseFunction(*Copy, FAM);
  return Kept;
}

void gpuopt::eraseFunction(Function &F, FunctionAnalysisManager &FAM) {
  FAM.clear(F, F.getName());
  F.eraseFromParent();
}
