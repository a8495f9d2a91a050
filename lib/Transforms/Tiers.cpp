//===- Tiers.cpp - Run a loop's iterations in batches ---------------------===//

#include "gpuopt/Transforms/Tiers.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace gpuopt;

Iteration::Iteration(const Loop &L, ArrayRef<BasicBlock *> Blocks,
                     ArrayRef<Value *> Carried, IRBuilderBase &Builder,
                     const Iteration *Outer)
    : Map(std::make_unique<ValueToValueMapTy>()) {
  if (Outer)
    Map->insert(Outer->Map->begin(), Outer->Map->end());
  BasicBlock *Previous = Builder.GetInsertBlock();
  for (BasicBlock *BB : Blocks) {
    BasicBlock *Copy = CloneBasicBlock(BB, *Map);
    Copy->insertInto(Previous->getParent(), Previous->getNextNode());
    (*Map)[BB] = Previous = Copy;
    Copies.push_back(Copy);
  }
  for (auto [Phi, In] : zip_equal(L.getHeader()->phis(), Carried)) {
    auto *Copy = cast<PHINode>((*Map)[&Phi]);
    (*Map)[&Phi] = In;
    Copy->eraseFromParent();
  }
  remapInstructionsInBlocks(Copies, *Map);
  // A __restrict__ helper's promise holds within one call.
  SmallVector<MDNode *> Scopes;
  identifyNoAliasScopesToClone(Blocks, Scopes);
  cloneAndAdaptNoAliasScopes(Scopes, Copies, Builder.getContext(), "copy");

  Builder.CreateBr(Copies.front());
  auto *Last = cast<BasicBlock>((*Map)[L.getLoopLatch()]);
  Last->getTerminator()->eraseFromParent();
  Builder.SetInsertPoint(Last);
}

Value *Iteration::operator[](Value *V) const {
  Value *Copy = Map->lookup(V);
  return Copy ? Copy : V;
}

Instruction *Iteration::operator[](const Access &A) const {
  return cast<Instruction>((*this)[A.Inst]);
}

SmallVector<Value *> Iteration::carriedOut(const Loop &L) const {
  SmallVector<Value *> Next;
  for (PHINode &Phi : L.getHeader()->phis())
    Next.push_back((*this)[Phi.getIncomingValueForBlock(L.getLoopLatch())]);
  return Next;
}

void gpuopt::dropLocalFacts(Instruction &I) {
  I.dropUBImplyingAttrsAndUnknownMetadata(
      {LLVMContext::MD_tbaa, LLVMContext::MD_invariant_load,
       LLVMContext::MD_nontemporal, LLVMContext::MD_fpmath});
}

void Tier::hoist(Value *V) const {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || !Body.contains(I->getParent()))
    return;
  for (Value *Op : I->operands())
    hoist(Op);
  I->moveBefore(Top->getIterator());
  dropLocalFacts(*I);
}

TieredLoop::TieredLoop(const NestAccesses &Accesses, const Guard &Checks)
    : Accesses(Accesses), L(Accesses.nest()),
      Builder(L.getHeader()->getContext()),
      InvariantBuilder(Builder.getContext()), Invariants(L, InvariantBuilder) {
  Original = openPreheader(L, InvariantBuilder);

  IRBuilder<> Resume(Original->getTerminator());
  for (PHINode &Phi : L.getHeader()->phis()) {
    CarriedSlots.push_back(createVariable(Phi.getType()));
    InvariantBuilder.CreateStore(Phi.getIncomingValueForBlock(Original),
                                 CarriedSlots.back());
    Phi.setIncomingValueForBlock(
        Original, Resume.CreateLoad(Phi.getType(), CarriedSlots.back()));
  }
  for (PHINode &Phi : L.getExitBlock()->phis())
    ResultSlots.push_back(createVariable(Phi.getType()));

  Invariants.emitBranches(Checks, Original);
  Builder.SetInsertPoint(createBlock("tiers"));
  Builder.SetCurrentDebugLocation(InvariantBuilder.getCurrentDebugLocation());
  InvariantBuilder.SetInsertPoint(
      InvariantBuilder.CreateBr(Builder.GetInsertBlock()));
  Value *Backedges = invariant(Accesses.tripCount(L)->Backedges.Start);
  Trips =
      Builder.CreateNSWAdd(Builder.CreateTrunc(Backedges, Builder.getInt32Ty()),
                           Builder.getInt32(1), "trips");
  LeftSlot = createVariable(Trips->getType());
  Builder.CreateStore(Trips, LeftSlot);
}

Value *TieredLoop::invariant(const SCEV *S) { return Invariants.emit(S); }

Value *TieredLoop::left() {
  return Builder.CreateLoad(Trips->getType(), LeftSlot);
}

AllocaInst *TieredLoop::createCursor(Value *Start, Value *Stride) {
  AllocaInst *Slot =
      Cursors.emplace_back(createVariable(Start->getType()), Stride).first;
  Builder.CreateStore(Start, Slot);
  return Slot;
}

AllocaInst *TieredLoop::createVariable(Type *Ty) {
  BasicBlock &Entry = Original->getParent()->getEntryBlock();
  return IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(Ty);
}

BasicBlock *TieredLoop::createBlock(const Twine &Name) {
  return BasicBlock::Create(Builder.getContext(), Name, Original->getParent(),
                            Original);
}

Instruction *TieredLoop::createBackedge(IRBuilderBase &B, Value *Repeat,
                                        BasicBlock *Header, BasicBlock *Exit) {
  Instruction *Backedge = B.CreateCondBr(Repeat, Header, Exit);
  Backedge->setMetadata(LLVMContext::MD_loop, L.getLoopID());
  return Backedge;
}

/// Emits \p Count iterations that start from the slots and update them.
std::vector<Iteration> TieredLoop::emitIterations(unsigned Count,
                                                  IRBuilderBase &B) {
  SmallVector<Value *> Carried;
  for (AllocaInst *Slot : CarriedSlots)
    Carried.push_back(B.CreateLoad(Slot->getAllocatedType(), Slot));
  std::vector<Iteration> Iterations;
  for (unsigned I = 0; I != Count; ++I)
    Carried =
        Iterations.emplace_back(L, Accesses.blocks(), Carried, B).carriedOut(L);

  // Results are kept apart from the copies, whose blocks a caller may rewrite.
  BasicBlock *Save = createBlock("batch.end");
  B.CreateBr(Save);
  B.SetInsertPoint(Save);
  for (auto [Next, Slot] : zip_equal(Carried, CarriedSlots))
    B.CreateStore(Next, Slot);
  for (auto [Phi, Slot] : zip_equal(L.getExitBlock()->phis(), ResultSlots))
    B.CreateStore(Iterations.back()[Phi.getIncomingValue(0)], Slot);
  return Iterations;
}

Tier TieredLoop::addTier(unsigned Factor, Value *Condition) {
  Tier T;
  Value *Step = Builder.getInt32(Factor);
  Value *Enter = Builder.CreateICmpSGE(left(), Step);
  if (Condition)
    Enter = Builder.CreateAnd(Enter, Condition);
  BasicBlock *Setup = createBlock("batch.ph"), *Header = createBlock("batch");
  Instruction *Entry = Builder.CreateCondBr(Enter, Setup, Setup);
  Builder.SetInsertPoint(Setup);
  T.Setup = Builder.CreateBr(Header);

  Builder.SetInsertPoint(Header);
  T.Left = left();
  T.Iterations = emitIterations(Factor, Builder);
  T.Top = Header->getTerminator();
  for (const Iteration &Copy : T.Iterations)
    T.Body.insert_range(Copy.blocks());

  BasicBlock *Latch = createBlock("batch.latch"),
             *Exit = createBlock("batch.exit");
  Builder.CreateBr(Latch);
  Builder.SetInsertPoint(Latch);
  Value *Next = Builder.CreateNSWSub(T.Left, Step);
  Builder.CreateStore(Next, LeftSlot);
  for (auto [Slot, Stride] : Cursors) {
    Value *Current = Builder.CreateLoad(Slot->getAllocatedType(), Slot);
    Builder.CreateStore(
        Builder.CreatePtrAdd(
            Current, Builder.CreateMul(Stride, Builder.getInt64(Factor))),
        Slot);
  }
  T.Latch =
      createBackedge(Builder, Builder.CreateICmpSGE(Next, Step), Header, Exit);
  disableUnrolling(*T.Latch);
  Entry->setSuccessor(1, Exit);
  Builder.SetInsertPoint(Exit);
  return T;
}

void TieredLoop::addRecovery(Tier &T, Value *Failed) {
  Type *Int32 = Builder.getInt32Ty();
  Value *Factor = Builder.getInt32(T.Iterations.size());
  AllocaInst *Debt = createVariable(Int32);
  IRBuilder<> B(T.Setup);
  B.CreateStore(B.getInt32(0), Debt);

  BasicBlock *Check = T.Top->getParent();
  BasicBlock *Commit = Check->splitBasicBlock(T.Top, "batch.commit");
  BasicBlock *Header = createBlock("recovery");
  Check->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Check);
  B.CreateCondBr(Failed, Header, Commit);

  B.SetInsertPoint(Header);
  PHINode *Count = B.CreatePHI(Int32, 2);
  emitIterations(1, B);
  Value *Next = B.CreateNSWAdd(Count, B.getInt32(1));
  Count->addIncoming(B.getInt32(0), Check);
  Count->addIncoming(Next, B.GetInsertBlock());
  BasicBlock *End = createBlock("recovery.end");
  Instruction *Backedge =
      createBackedge(B, B.CreateICmpNE(Next, Factor), Header, End);
  addTag(*Backedge, LoopTag::Recovery);
  disableUnrolling(*Backedge);

  // Give up once two more batches have failed than have passed.
  B.SetInsertPoint(End);
  B.CreateStore(B.CreateAdd(B.CreateLoad(Int32, Debt), B.getInt32(2)), Debt);
  B.CreateBr(T.Latch->getParent());
  B.SetInsertPoint(T.Latch);
  Value *Owed = B.CreateSub(B.CreateLoad(Int32, Debt), B.getInt32(1));
  B.CreateStore(Owed, Debt);
  auto *Repeat = cast<BranchInst>(T.Latch);
  Repeat->setCondition(B.CreateAnd(Repeat->getCondition(),
                                   B.CreateICmpSLT(Owed, B.getInt32(2))));
}

void TieredLoop::finish() {
  BasicBlock *Exit = L.getExitBlock();
  for (auto [Phi, Slot] : zip_equal(Exit->phis(), ResultSlots))
    Phi.addIncoming(Builder.CreateLoad(Phi.getType(), Slot),
                    Builder.GetInsertBlock());
  Builder.CreateCondBr(Builder.CreateIsNull(left()), Exit, Original);
  addTag(*L.getLoopLatch()->getTerminator(), LoopTag::Remainder);
}
