//===- Version.cpp - A guarded copy of a nest -----------------------------===//

#include "gpuopt/Transforms/Version.h"
#include "gpuopt/Analysis/LoopTags.h"
#include "gpuopt/Transforms/GuardEmitter.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace gpuopt;

BasicBlock *gpuopt::versionNest(const NestAccesses &Accesses,
                                const Guard &Checks,
                                ValueToValueMapTy &Copies) {
  const Loop &Nest = Accesses.nest();
  Function &F = *Nest.getHeader()->getParent();

  IRBuilder<> Builder(F.getContext());
  BasicBlock *Fallback = openPreheader(Nest, Builder);
  GuardEmitter(Nest, Builder).emitBranches(Checks, Fallback);

  Copies[Fallback] = Builder.GetInsertBlock();
  SmallVector<BasicBlock *> Blocks;
  for (BasicBlock *BB : Accesses.blocks()) {
    Blocks.push_back(CloneBasicBlock(BB, Copies, ".fast"));
    Blocks.back()->insertInto(&F, Fallback);
    Copies[BB] = Blocks.back();
  }
  remapInstructionsInBlocks(Blocks, Copies);
  Builder.CreateBr(Blocks.front());

  SmallVector<Loop::Edge> Exits;
  Nest.getExitEdges(Exits);
  for (auto [From, To] : Exits)
    for (PHINode &Phi : To->phis()) {
      Value *Result = Phi.getIncomingValueForBlock(From);
      Value *Copy = Copies.lookup(Result);
      Phi.addIncoming(Copy ? Copy : Result, cast<BasicBlock>(Copies[From]));
    }
  addTag(*Nest.getLoopLatch()->getTerminator(), LoopTag::Fallback);
  return Builder.GetInsertBlock();
}
