//===- Spread.cpp - Share a loop out among blocks -------------------------===//

#include "gpuopt/Transforms/Spread.h"
#include "gpuopt/Analysis/LoopTags.h"
#include "gpuopt/Transforms/GuardEmitter.h"
#include "gpuopt/Transforms/Regrid.h"
#include "gpuopt/Transforms/Version.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace gpuopt;

/// Ends the thread at the end of \p Preheader unless \p Condition holds.
static void returnUnless(Value *Condition, BasicBlock &Preheader) {
  IRBuilder<> B(Preheader.getTerminator());
  Instruction *End = SplitBlockAndInsertIfThen(
      B.CreateNot(Condition), B.GetInsertPoint(), /*Unreachable=*/true);
  ReplaceInstWithInst(End, ReturnInst::Create(B.getContext()));
}

void gpuopt::spread(const Spreading &S) {
  const Loop &L = S.Accesses->nest();
  Function &F = *L.getHeader()->getParent();
  ValueToValueMapTy Copies;
  BasicBlock *Preheader = versionNest(*S.Accesses, S.Checks, Copies);
  auto *Header = cast<BasicBlock>(Copies[L.getHeader()]);
  auto *Latch = cast<BasicBlock>(Copies[L.getLoopLatch()]);

  IRBuilder<> B(Preheader->getTerminator());
  Value *Last = B.CreateTrunc(
      GuardEmitter(L, B).emit(S.Accesses->tripCount(L)->Backedges.Start),
      B.getInt32Ty());
  replaceReads(F, {LaunchIndex::Block, 2}, B.getInt32(0));
  replaceReads(F, {LaunchIndex::GridExtent, 2}, B.getInt32(1));
  IRBuilder<> Top(&F.getEntryBlock(), F.getEntryBlock().begin());
  Value *Layer = emitRead({LaunchIndex::Block, 2}, Top);
  Value *Layers = emitRead({LaunchIndex::GridExtent, 2}, Top);
  Value *IsFirst = Top.CreateIsNull(Layer);

  auto *Backedge = cast<BranchInst>(Latch->getTerminator());
  IRBuilder<> Bottom(Backedge);
  for (PHINode &Old : L.getHeader()->phis()) {
    auto *Phi = cast<PHINode>(Copies[&Old]);
    auto Steps = [&](Value *Count) {
      return B.CreateMul(counterStep(Old, L),
                         B.CreateZExtOrTrunc(Count, Phi->getType()));
    };
    Phi->setIncomingValueForBlock(
        Preheader,
        B.CreateAdd(Phi->getIncomingValueForBlock(Preheader), Steps(Layer)));
    Phi->setIncomingValueForBlock(Latch, Bottom.CreateAdd(Phi, Steps(Layers)));
  }
  PHINode *Iteration = IRBuilder<>(Header, Header->begin())
                           .CreatePHI(B.getInt32Ty(), 2, "iteration");
  Value *Next = Bottom.CreateNSWAdd(Iteration, Layers);
  Iteration->addIncoming(Layer, Preheader);
  Iteration->addIncoming(Next, Latch);
  if (Backedge->getSuccessor(0) != Header)
    Backedge->swapSuccessors();
  Backedge->setCondition(Bottom.CreateICmpSLE(Next, Last));
  addTag(*Backedge, LoopTag::Spread);

  returnUnless(B.CreateICmpSLE(Layer, Last), *Preheader);
  returnUnless(IsFirst, *L.getLoopPreheader());
  for (Instruction *Store : S.Prologue)
    Store->moveBefore(SplitBlockAndInsertIfThen(IsFirst, Store->getIterator(),
                                                /*Unreachable=*/false)
                          ->getIterator());
}
