//===- Regrid.cpp - Show threads their original indices -------------------===//

#include "gpuopt/Transforms/Regrid.h"
#include "gpuopt/Plan/LaunchRule.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace gpuopt;

Value *gpuopt::extraParameter(Function &Variant, unsigned Index) {
  return Variant.getArg(Variant.arg_size() - 2 + Index);
}

Value *gpuopt::emitRead(LaunchIndex Index, IRBuilderBase &Builder) {
  return Builder.CreateIntrinsic(Index.intrinsic(), {});
}

static void replaceAll(ArrayRef<Instruction *> Reads, Value *Replacement) {
  for (Instruction *Read : Reads)
    Read->replaceAllUsesWith(Replacement);
}

void gpuopt::replaceReads(Function &F, LaunchIndex Index, Value *Replacement) {
  replaceAll(Index.readsIn(F), Replacement);
}

void gpuopt::splitBlocks(Function &Variant) {
  BasicBlock &Entry = Variant.getEntryBlock();
  IRBuilder<> B(&Entry, Entry.getFirstNonPHIOrDbgOrAlloca());
  for (unsigned Dimension : {0, 1}) {
    SmallVector<Instruction *> Old[4];
    Value *New[4];
    for (auto Is : {LaunchIndex::Thread, LaunchIndex::Block,
                    LaunchIndex::BlockExtent, LaunchIndex::GridExtent}) {
      Old[Is] = LaunchIndex{Is, Dimension}.readsIn(Variant);
      New[Is] = emitRead({Is, Dimension}, B);
    }
    auto [Thread, Block, BlockExtent, GridExtent] = New;
    Value *Shift = B.CreateAnd(
        B.CreateLShr(extraParameter(Variant, 1), HalvingBits * Dimension),
        maxUIntN(HalvingBits));
    Value *Whole = B.CreateLShr(Block, Shift);
    Value *Piece = B.CreateSub(Block, B.CreateShl(Whole, Shift));
    replaceAll(Old[LaunchIndex::Thread],
               B.CreateAdd(B.CreateMul(Piece, BlockExtent), Thread));
    replaceAll(Old[LaunchIndex::Block], Whole);
    replaceAll(Old[LaunchIndex::BlockExtent], B.CreateShl(BlockExtent, Shift));
    replaceAll(Old[LaunchIndex::GridExtent], B.CreateLShr(GridExtent, Shift));
  }
}
