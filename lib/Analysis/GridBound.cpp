//===- GridBound.cpp - Loops that grow with the grid ----------------------===//

#include "gpuopt/Analysis/GridBound.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;
using namespace gpuopt;

static bool isBlockIndex(Intrinsic::ID ID) {
  return ID == Intrinsic::nvvm_read_ptx_sreg_ctaid_x ||
         ID == Intrinsic::nvvm_read_ptx_sreg_ctaid_y ||
         ID == Intrinsic::nvvm_read_ptx_sreg_ctaid_z;
}

/// The comparisons that a thread makes on its way to \p L.
static SmallVector<ICmpInst *> findTestsBefore(const Loop &L,
                                               const LoopContext &Context) {
  SmallVector<ICmpInst *> Tests;
  for (DomTreeNode *Node = Context.DT.getNode(L.getHeader())->getIDom(); Node;
       Node = Node->getIDom())
    for (Instruction &I : *Node->getBlock())
      if (auto *Test = dyn_cast<ICmpInst>(&I);
          Test && Test->isRelational() &&
          Test->getOperand(0)->getType()->isIntegerTy())
        Tests.push_back(Test);
  return Tests;
}

/// Whether \p L repeats up to the size that bounds the threads in every
/// dimension.
static bool growsWithGrid(const Loop &L, const LoopContext &Context) {
  ScalarEvolution &SE = Context.SE;
  const SCEV *Count = SE.getBackedgeTakenCount(&L);
  if (isa<SCEVCouldNotCompute>(Count) ||
      SCEVExprContains(Count, IsaPred<SCEVUDivExpr>))
    return false;

  SmallSetVector<Intrinsic::ID, 3> Dimensions;
  for (const Instruction &I : instructions(L.getHeader()->getParent()))
    if (const auto *Call = dyn_cast<IntrinsicInst>(&I);
        Call && isBlockIndex(Call->getIntrinsicID()))
      Dimensions.insert(Call->getIntrinsicID());

  auto IsLoopSize = [&](Value *Size) {
    return !isa<CallBase>(Size) &&
           hasLeaf(Count, [&](Value *Leaf) { return Leaf == Size; });
  };
  // A product such as rows * columns can be large when the loop is short.
  auto IsPlainSize = [&](const SCEV *Limit) {
    return hasLeaf(Limit, IsLoopSize) &&
           !hasLeaf(Limit, std::not_fn(IsLoopSize));
  };
  SmallVector<ICmpInst *> Tests = findTestsBefore(L, Context);
  return !Dimensions.empty() &&
         all_of(Dimensions, [&](Intrinsic::ID Dimension) {
           auto IsIndex = [&](Value *Leaf) {
             const auto *Call = dyn_cast<IntrinsicInst>(Leaf);
             return Call && Call->getIntrinsicID() == Dimension;
           };
           return any_of(Tests, [&](ICmpInst *Test) {
             const SCEV *A = SE.getSCEV(Test->getOperand(0)),
                        *B = SE.getSCEV(Test->getOperand(1));
             return (hasLeaf(A, IsIndex) && IsPlainSize(B)) ||
                    (hasLeaf(B, IsIndex) && IsPlainSize(A));
           });
         });
}

bool gpuopt::hasNoShortLoops(const LoopContext &Context) {
  constexpr unsigned LongTrips = 32;
  return all_of(Context.LI, [&](const Loop *L) {
    return Context.SE.getSmallConstantTripCount(L) >= LongTrips ||
           growsWithGrid(*L, Context);
  });
}
