//===- Cleanup.cpp - LLVM's passes between the transforms -----------------===//

#include "gpuopt/Transforms/Cleanup.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/InstSimplifyPass.h"
#include "llvm/Transforms/Scalar/LICM.h"
#include "llvm/Transforms/Scalar/LoopPassManager.h"
#include "llvm/Transforms/Scalar/LoopRotation.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"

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

void gpuopt::eraseFunction(Function &F, FunctionAnalysisManager &FAM) {
  FAM.clear(F, F.getName());
  F.eraseFromParent();
}
