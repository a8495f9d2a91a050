//===- FullUnroll.cpp - Replace a loop with its iterations ----------------===//

#include "gpuopt/Transforms/FullUnroll.h"
#include "gpuopt/Analysis/Accesses.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

using namespace llvm;
using namespace gpuopt;

bool gpuopt::unrollCompletely(Loop &L, FunctionAnalysisManager &FAM) {
  Function &F = *L.getHeader()->getParent();
  LoopContext Context(F, FAM);
  UnrollLoopOptions Options = {};
  Options.Count = Context.SE.getSmallConstantMaxTripCount(&L);
  return Options.Count &&
         UnrollLoop(&L, Options, &Context.LI, &Context.SE, &Context.DT,
                    &FAM.getResult<AssumptionAnalysis>(F),
                    &FAM.getResult<TargetIRAnalysis>(F), /*ORE=*/nullptr,
                    /*PreserveLCSSA=*/true) != LoopUnrollResult::Unmodified;
}
