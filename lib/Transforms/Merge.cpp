//===- Merge.cpp - Run several threads as one -----------------------------===//

#include "gpuopt/Transforms/Merge.h"
#include "gpuopt/Analysis/LoopTags.h"
#include "gpuopt/Target/Architecture.h"
#include "gpuopt/Transforms/Regrid.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace gpuopt;

namespace {
/// Writes a new body beside the old one.
class Merger {
public:
  Merger(Function &F, const Merging &M, unsigned Lanes)
      : F(F), M(M), Lanes(Lanes), B(F.getContext()), Copies(Lanes) {}

  void run();

private:
  using PerLane = SmallVector<Value *, 16>;

  BasicBlock *createBlock(const Twine &Name) {
    return BasicBlock::Create(F.getContext(), Name, &F);
  }
  unsigned copiesOf(const Value &V) const {
    return M.Varying.contains(&V) ? Lanes : 1;
  }
  Value *get(Value *V, unsigned Lane) const;
  Instruction *copy(Instruction &I, unsigned Lane);
  void emitEntry();
  void emitBlock(BasicBlock &BB);
  void emitNeighbours();
  void emitFilter(BasicBlock &BB, unsigned Side);
  void emitFork(BasicBlock &From, const Merging::Fork &Fork);
  void emitPredicated(ArrayRef<Instruction *> Run, const PerLane &Active);
  void recordEdges(BasicBlock &BB, const PerLane &Active);
  Value *selectIncoming(PHINode &Phi, unsigned Lane);
  void addIncoming(BasicBlock &From, BasicBlock &To);

  Function &F;
  const Merging &M;
  unsigned Lanes;
  IRBuilder<> B;
  /// What is the same in all lanes is under the first.
  SmallVector<DenseMap<const Value *, Value *>> Copies;
  DenseMap<const BasicBlock *, BasicBlock *> Heads;
  /// Within the current fork, the lanes that take each edge.
  MapVector<std::pair<BasicBlock *, BasicBlock *>, PerLane> Taken;
  BasicBlock *Exit = nullptr;
  /// Each lane's block index, at the point that filters go back to.
  SmallVector<PHINode *> BlockIndices;
  BasicBlock *Restart = nullptr;
};
} // namespace

Value *Merger::get(Value *V, unsigned Lane) const {
  return isa<Instruction>(V) ? Copies[Lane % copiesOf(*V)].at(V) : V;
}

Instruction *Merger::copy(Instruction &I, unsigned Lane) {
  Instruction *Copy = I.clone();
  for (Use &Op : Copy->operands())
    Op = isa<BasicBlock>(Op) ? Heads.at(cast<BasicBlock>(Op)) : get(Op, Lane);
  B.SetCurrentDebugLocation(I.getDebugLoc());
  Copies[Lane][&I] = B.Insert(Copy, I.getName());
  return Copy;
}

void Merger::emitEntry() {
  BasicBlock *OldEntry = &F.getEntryBlock();
  BasicBlock *Entry = BasicBlock::Create(F.getContext(), "lanes", &F, OldEntry);
  B.SetInsertPoint(Exit = createBlock("exit"));
  B.CreateRetVoid();
  B.SetInsertPoint(Entry);
  if (M.GlobalIndex) {
    B.CreateBr(Heads.at(OldEntry));
    return;
  }
  Value *First = B.CreateNUWMul(emitRead({LaunchIndex::Block, M.Dimension}, B),
                                B.getInt32(Lanes));
  Value *Last = B.CreateSub(extraParameter(F, 0), B.getInt32(1));
  Restart = createBlock("restart");
  for (unsigned Lane = 0; Lane != Lanes; ++Lane) {
    BlockIndices.push_back(
        PHINode::Create(B.getInt32Ty(), 2, "block", Restart));
    BlockIndices.back()->addIncoming(
        B.CreateBinaryIntrinsic(Intrinsic::umin,
                                B.CreateNUWAdd(First, B.getInt32(Lane)), Last),
        Entry);
  }
  B.CreateBr(Restart);
  BranchInst::Create(Heads.at(OldEntry), Restart);
}

/// The host sees to it that the original has at most 2^31 threads along x, and
/// a multiple of the lanes in a block.
void Merger::emitNeighbours() {
  Value *Own = copy(*M.GlobalIndex, 0);
  Value *PerBlock = B.CreateUDiv(emitRead({LaunchIndex::BlockExtent, 0}, B),
                                 B.getInt32(Lanes));
  Value *Needed =
      B.CreateZExt(B.CreateMul(PerBlock, extraParameter(F, 0)), Own->getType());
  BasicBlock *Within = createBlock("within");
  B.CreateCondBr(B.CreateICmpULT(Own, Needed), Within, Exit);
  B.SetInsertPoint(Within);
  Value *First =
      B.CreateShl(Own, Log2_32(Lanes), "", /*HasNUW=*/true, /*HasNSW=*/true);
  for (unsigned Lane = 0; Lane != Lanes; ++Lane)
    Copies[Lane][M.GlobalIndex] = B.CreateOr(
        First, ConstantInt::get(Own->getType(), Lane), "", /*IsDisjoint=*/true);
}

void Merger::addIncoming(BasicBlock &From, BasicBlock &To) {
  for (PHINode &Phi : To.phis())
    for (unsigned Lane = 0; Lane != copiesOf(Phi); ++Lane)
      cast<PHINode>(get(&Phi, Lane))
          ->addIncoming(get(Phi.getIncomingValueForBlock(&From), Lane),
                        B.GetInsertBlock());
}

void Merger::emitFilter(BasicBlock &BB, unsigned Side) {
  auto &Branch = *cast<BranchInst>(BB.getTerminator());
  BasicBlock &Work = *Branch.getSuccessor(Side);
  addIncoming(BB, Work);
  PerLane Stays;
  // The limit of neighbours is a multiple of their number, so they agree.
  for (unsigned Lane = 0; Lane != (M.GlobalIndex ? 1 : Lanes); ++Lane) {
    Value *Condition = get(Branch.getCondition(), Lane);
    Stays.push_back(Side == 0 ? Condition : B.CreateNot(Condition));
  }
  BasicBlock *NotAll = M.GlobalIndex ? Exit : createBlock("filter");
  B.CreateCondBr(B.CreateAnd(Stays), Heads.at(&Work), NotAll);
  if (M.GlobalIndex)
    return;

  B.SetInsertPoint(NotAll);
  Value *Survivor = BlockIndices.front();
  for (auto [Index, Stay] : drop_begin(zip_equal(BlockIndices, Stays)))
    Survivor = B.CreateSelect(Stay, Index, Survivor);
  for (auto [Index, Stay] : zip_equal(BlockIndices, Stays))
    Index->addIncoming(B.CreateSelect(Stay, Index, Survivor), NotAll);
  Instruction *Backedge = B.CreateCondBr(B.CreateOr(Stays), Restart, Exit);
  // The same node for all, since they are latches of one loop.
  if (Value *Earlier =
          BlockIndices.front()->getIncomingBlock(1)->getTerminator();
      Earlier != Backedge) {
    Backedge->copyMetadata(*cast<Instruction>(Earlier), {LLVMContext::MD_loop});
    return;
  }
  addTag(*Backedge, LoopTag::Recovery);
  disableUnrolling(*Backedge);
}

void Merger::recordEdges(BasicBlock &BB, const PerLane &Active) {
  auto &Branch = *cast<BranchInst>(BB.getTerminator());
  if (all_equal(successors(&BB))) {
    Taken[{&BB, Branch.getSuccessor(0)}] = Active;
    return;
  }
  for (unsigned Lane = 0; Lane != Lanes; ++Lane) {
    Value *Condition = get(Branch.getCondition(), Lane);
    Taken[{&BB, Branch.getSuccessor(0)}].push_back(
        B.CreateLogicalAnd(Active[Lane], Condition));
    Taken[{&BB, Branch.getSuccessor(1)}].push_back(
        B.CreateLogicalAnd(Active[Lane], B.CreateNot(Condition)));
  }
}

Value *Merger::selectIncoming(PHINode &Phi, unsigned Lane) {
  Value *Result = nullptr;
  for (auto &[Edge, Takes] : Taken)
    if (Edge.second == Phi.getParent()) {
      Value *In = get(Phi.getIncomingValueForBlock(Edge.first), Lane);
      Result = Result ? B.CreateSelect(Takes[Lane], In, Result) : In;
    }
  return Result;
}

void Merger::emitPredicated(ArrayRef<Instruction *> Run,
                            const PerLane &Active) {
  for (unsigned Lane = 0; Lane != Lanes; ++Lane) {
    BasicBlock *Before = B.GetInsertBlock(), *Then = createBlock("lane"),
               *After = createBlock("lane.end");
    B.CreateCondBr(Active[Lane], Then, After);
    B.SetInsertPoint(Then);
    for (Instruction *I : Run)
      copy(*I, Lane);
    B.CreateBr(After);
    B.SetInsertPoint(After);
    for (Instruction *I : Run) {
      if (I->getType()->isVoidTy())
        continue;
      PHINode *Result = B.CreatePHI(I->getType(), 2);
      Result->addIncoming(get(I, Lane), Then);
      Result->addIncoming(PoisonValue::get(I->getType()), Before);
      Copies[Lane][I] = Result;
    }
  }
}

/// Cuts a block into runs that each lane executes in one go. Loads are used
/// only in a later run, so that no lane waits before all have issued theirs. No
/// run both loads and stores, or a repeated lane would see its twin's store.
static SmallVector<SmallVector<Instruction *>> cutIntoRuns(BasicBlock &BB) {
  SmallVector<SmallVector<Instruction *>> Runs;
  for (Instruction &I :
       make_range(BB.getFirstNonPHIIt(), BB.getTerminator()->getIterator())) {
    if (Runs.empty() || any_of(Runs.back(), [&](Instruction *Earlier) {
          return isa<LoadInst>(Earlier)
                     ? isa<StoreInst>(I) || is_contained(I.operands(), Earlier)
                     : isa<StoreInst>(Earlier) && isa<LoadInst>(I);
        }))
      Runs.emplace_back();
    Runs.back().push_back(&I);
  }
  return Runs;
}

void Merger::emitFork(BasicBlock &From, const Merging::Fork &Fork) {
  Taken.clear();
  recordEdges(From, PerLane(Lanes, B.getTrue()));
  for (BasicBlock *BB : Fork.Blocks) {
    PerLane Active(Lanes, B.getFalse());
    for (unsigned Lane = 0; Lane != Lanes; ++Lane) {
      for (auto &[Edge, Takes] : Taken)
        if (Edge.second == BB)
          Active[Lane] = B.CreateOr(Takes[Lane], Active[Lane]);
      for (PHINode &Phi : BB->phis())
        Copies[Lane][&Phi] = selectIncoming(Phi, Lane);
    }
    for (ArrayRef<Instruction *> Run : cutIntoRuns(*BB))
      emitPredicated(Run, Active);
    recordEdges(*BB, Active);
  }
  for (PHINode &Phi : Fork.Join->phis())
    for (unsigned Lane = 0; Lane != Lanes; ++Lane)
      cast<PHINode>(get(&Phi, Lane))
          ->addIncoming(selectIncoming(Phi, Lane), B.GetInsertBlock());
  B.CreateBr(Heads.at(Fork.Join));
}

void Merger::emitBlock(BasicBlock &BB) {
  B.SetInsertPoint(Heads.at(&BB));
  for (Instruction &I :
       make_range(BB.getFirstNonPHIIt(), BB.getTerminator()->getIterator())) {
    std::optional<LaunchIndex> Index = LaunchIndex::readBy(I);
    if (&I == M.GlobalIndex)
      emitNeighbours();
    else
      for (unsigned Lane = 0; Lane != copiesOf(I); ++Lane)
        if (!M.GlobalIndex && Index && Index->Is == LaunchIndex::Block &&
            Index->Dimension == M.Dimension)
          Copies[Lane][&I] = BlockIndices[Lane];
        else
          copy(I, Lane);
  }
  if (const auto *Filter = M.Filters.find(&BB); Filter != M.Filters.end())
    return emitFilter(BB, Filter->second);
  if (const auto *Fork = M.Forks.find(&BB); Fork != M.Forks.end())
    return emitFork(BB, Fork->second);
  for (BasicBlock *Next : successors(&BB))
    addIncoming(BB, *Next);
  copy(*BB.getTerminator(), 0);
}

void Merger::run() {
  replaceReads(F, {LaunchIndex::GridExtent, M.Dimension}, extraParameter(F, 0));
  for (Argument *Array : M.Arrays)
    Array->addAttr(
        Attribute::getWithAlignment(F.getContext(), Align(WideBytes)));

  auto Kept = to_vector(ReversePostOrderTraversal<Function *>(&F));
  for (const auto &[From, Fork] : M.Forks)
    erase_if(Kept, [&Blocks = Fork.Blocks](BasicBlock *BB) {
      return is_contained(Blocks, BB);
    });
  for (BasicBlock *BB : Kept) {
    B.SetInsertPoint(Heads[BB] = createBlock(BB->getName()));
    for (PHINode &Phi : BB->phis())
      for (unsigned Lane = 0; Lane != copiesOf(Phi); ++Lane)
        Copies[Lane][&Phi] = B.CreatePHI(Phi.getType(), 2, Phi.getName());
  }
  emitEntry();
  for (BasicBlock *BB : Kept)
    emitBlock(*BB);
  EliminateUnreachableBlocks(F);
}

void gpuopt::merge(Function &Variant, const Merging &M, unsigned Lanes) {
  Merger(Variant, M, Lanes).run();
}
