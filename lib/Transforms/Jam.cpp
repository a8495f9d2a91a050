//===- Jam.cpp - Unroll an outer loop and fuse its inner ones -------------===//

#include "gpuopt/Transforms/Jam.h"
#include "gpuopt/Transforms/Tiers.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace gpuopt;

namespace {
class Jammer {
public:
  Jammer(const Jamming &J, unsigned Factor)
      : J(J), Outer(J.Accesses->nest()), Inner(*J.Inner),
        Loops(*J.Accesses, withTrips(J.Checks, Factor)),
        T(Loops.addTier(Factor, invariantEntry())) {}

  void run();

private:
  static Guard withTrips(Guard Checks, unsigned MinTrips) {
    Checks.requireTrips(MinTrips);
    return Checks;
  }

  bool entersIfTrue() const {
    return J.Entry->getSuccessor(0) == Inner.getLoopPreheader();
  }
  Value *invariantEntry();
  Value *commonTrips();
  void skipUnlessAllEnter(Value *Trips);
  bool isSharedCounter(PHINode &Phi) const;
  std::vector<Iteration> emitFusedLoop(Value *Trips);
  void resume(const Iteration &Lane, const Iteration &Fused);
  void replace(const Iteration &Lane, const Iteration &Fused);

  const Jamming &J;
  const Loop &Outer;
  const Loop &Inner;
  TieredLoop Loops;
  Tier T;
};
} // namespace

/// The condition for entering the inner loop, if it is the same in every lane.
Value *Jammer::invariantEntry() {
  if (!J.Entry || !Outer.isLoopInvariant(J.Entry->getOperand(0)))
    return nullptr;
  Value *Condition = J.Entry->getOperand(0);
  return entersIfTrue() ? Condition : Loops.builder().CreateNot(Condition);
}

/// The iterations of the fused loop. In a triangular nest each lane keeps at
/// least one for its own loop, which tests its condition last.
Value *Jammer::commonTrips() {
  const LinearForm &Backedges = J.Accesses->tripCount(Inner)->Backedges;
  IRBuilder<> B(T.Top);
  auto Narrow = [&](const SCEV *S) {
    return B.CreateTrunc(Loops.invariant(S), B.getInt32Ty());
  };
  Value *Start = Narrow(Backedges.Start);
  if (!J.isTriangular())
    return B.CreateNSWAdd(Start, B.getInt32(1));
  Value *Stride = Narrow(Backedges.strideIn(&Outer));
  Value *First = B.CreateAdd(
      Start, B.CreateMul(B.CreateSub(Loops.trips(), T.Left), Stride));
  Value *Last = B.CreateAdd(
      First, B.CreateMul(Stride, B.getInt32(T.Iterations.size() - 1)));
  return B.CreateBinaryIntrinsic(Intrinsic::smin, First, Last);
}

void Jammer::skipUnlessAllEnter(Value *Trips) {
  IRBuilder<> B(T.Top);
  SmallVector<Value *> Skips;
  if (J.isTriangular())
    Skips.push_back(B.CreateFreeze(B.CreateICmpSLT(Trips, B.getInt32(1))));
  if (J.Entry)
    for (const Iteration &Lane : T.Iterations) {
      auto *Branch = cast<BranchInst>(Lane[J.Entry]);

      Value *Condition = Branch->getCondition();
      T.hoist(Condition);
      if (!Outer.isLoopInvariant(J.Entry->getOperand(0)))
        Skips.push_back(entersIfTrue() ? B.CreateNot(Condition) : Condition);
      Branch->setCondition(B.getInt1(entersIfTrue()));
    }
  if (!Skips.empty())
    Loops.addRecovery(T, B.CreateOr(Skips));
}

/// Whether \p Phi takes the same values in every lane.
bool Jammer::isSharedCounter(PHINode &Phi) const {
  auto *Next =
      dyn_cast<Instruction>(Phi.getIncomingValueForBlock(Inner.getLoopLatch()));
  return isa_and_nonnull<BinaryOperator, GetElementPtrInst>(Next) &&
         Outer.isLoopInvariant(
             Phi.getIncomingValueForBlock(Inner.getLoopPreheader())) &&
         all_of(Next->operands(), [&](Value *Op) {
           return Op == &Phi || Outer.isLoopInvariant(Op);
         });
}

std::vector<Iteration> Jammer::emitFusedLoop(Value *Trips) {
  SmallVector<BasicBlock *> Blocks(
      make_filter_range(J.Accesses->blocks(),
                        [&](BasicBlock *BB) { return Inner.contains(BB); }));
  BasicBlock *Before = T.Top->getParent();
  BasicBlock *After = Before->splitBasicBlock(T.Top, "jam.end");
  BasicBlock *Header = Loops.createBlock("jam");
  Header->moveAfter(Before);
  Before->getTerminator()->setSuccessor(0, Header);
  IRBuilder<> B(Header);
  B.SetCurrentDebugLocation(Inner.getStartLoc());
  auto CreatePhi = [&](Value *Start) {
    PHINode *Phi =
        PHINode::Create(Start->getType(), 2, "", Header->getFirstNonPHIIt());
    Phi->addIncoming(Start, Before);
    return Phi;
  };

  std::vector<Iteration> Fused;
  SmallVector<std::pair<PHINode *, Value *>> Backedges;
  for (const Iteration &Lane : T.Iterations) {
    SmallVector<Value *> Carried;
    for (PHINode &Phi : Inner.getHeader()->phis())
      Carried.push_back(!Fused.empty() && isSharedCounter(Phi)
                            ? Fused.front()[&Phi]
                            : CreatePhi(Lane[Phi.getIncomingValueForBlock(
                                  Inner.getLoopPreheader())]));
    const Iteration &Copy =
        Fused.emplace_back(Inner, Blocks, Carried, B, &Lane);
    for (auto [Phi, Next] : zip_equal(Carried, Copy.carriedOut(Inner)))
      if (!is_contained(make_first_range(Backedges), Phi))
        Backedges.emplace_back(cast<PHINode>(Phi), Next);
    for (const Access &A : J.Accesses->accesses())
      if (Inner.contains(A.Inst))
        dropLocalFacts(*Copy[A]);
  }
  PHINode *Count = CreatePhi(B.getInt32(0));
  Backedges.emplace_back(Count, B.CreateNSWAdd(Count, B.getInt32(1)));
  for (auto [Phi, Next] : Backedges)
    Phi->addIncoming(Next, B.GetInsertBlock());
  B.CreateCondBr(B.CreateICmpSLT(Backedges.back().second, Trips), Header, After)
      ->setMetadata(LLVMContext::MD_loop, Inner.getLoopID());
  return Fused;
}

/// Starts the lane's own inner loop where the fused one stopped.
void Jammer::resume(const Iteration &Lane, const Iteration &Fused) {
  auto *Preheader = cast<BasicBlock>(Lane[Inner.getLoopPreheader()]);
  for (auto [Phi, Next] :
       zip_equal(Inner.getHeader()->phis(), Fused.carriedOut(Inner)))
    cast<PHINode>(Lane[&Phi])->setIncomingValueForBlock(Preheader, Next);
  auto *Latch = cast<Instruction>(Lane[Inner.getLoopLatch()->getTerminator()]);
  addTag(*Latch, LoopTag::Remainder);
  disableUnrolling(*Latch);
}

/// Replaces the lane's own inner loop by the results of the fused one.
void Jammer::replace(const Iteration &Lane, const Iteration &Fused) {
  auto *Preheader = cast<BasicBlock>(Lane[Inner.getLoopPreheader()]);
  for (PHINode &Phi : Inner.getExitBlock()->phis())
    cast<PHINode>(Lane[&Phi])
        ->addIncoming(Fused[Phi.getIncomingValue(0)], Preheader);
  Preheader->getTerminator()->setSuccessor(
      0, cast<BasicBlock>(Lane[Inner.getExitBlock()]));
  SmallVector<BasicBlock *> Dead;
  for (BasicBlock *BB : Inner.blocks())
    Dead.push_back(cast<BasicBlock>(Lane[BB]));
  DeleteDeadBlocks(Dead);
}

void Jammer::run() {
  Value *Trips = commonTrips();
  skipUnlessAllEnter(Trips);
  for (Value *Input : J.findInputs())
    for (const Iteration &Lane : T.Iterations)
      T.hoist(Lane[Input]);
  std::vector<Iteration> Fused = emitFusedLoop(Trips);
  for (auto [Lane, Copy] : zip_equal(T.Iterations, Fused))
    J.isTriangular() ? resume(Lane, Copy) : replace(Lane, Copy);
  addTag(*T.Latch, LoopTag::Jam, T.Iterations.size());
  Loops.finish();
}

void gpuopt::unrollAndJam(const Jamming &J, unsigned Factor) {
  Jammer(J, Factor).run();
}
