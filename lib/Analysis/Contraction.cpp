//===- Contraction.cpp - Which products fuse into FMAs --------------------===//

#include "gpuopt/Analysis/Contraction.h"
#include "gpuopt/Analysis/Callees.h"
#include "gpuopt/Analysis/Refusal.h"
#include "gpuopt/Analysis/Synchronization.h"
#include "gpuopt/Compat.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace gpuopt;

static bool isStrictlyContractable(const Instruction &I) {
  return I.hasAllowContract() && !I.hasAllowReassoc();
}

static bool isFusableSum(const Value *V) {
  const auto *I = dyn_cast<Instruction>(V);
  return I &&
         (I->getOpcode() == Instruction::FAdd ||
          I->getOpcode() == Instruction::FSub) &&
         isStrictlyContractable(*I);
}

/// Whether \p V is a product that may fuse but not be reassociated.
static bool isFusableProduct(const Value *V) {
  const auto *I = dyn_cast<Instruction>(V);
  if (!I)
    return false;
  if (I->getOpcode() == Instruction::FMul)
    return isStrictlyContractable(*I);
  // ptxas fuses a mul without a rounding mode, wherever it was written.
  std::optional<SmallVector<StringRef>> Opcodes = pureAsmOpcodes(*I);
  return Opcodes && any_of(*Opcodes, [](StringRef Opcode) {
           return Opcode.starts_with("mul") && !Opcode.contains(".rn");
         });
}

/// Also the math library's products: they carry no flags, but the back end
/// fuses one into a sum that has no other.
static bool mayFuse(const Value *V) {
  const auto *I = dyn_cast<Instruction>(V);
  return isFusableProduct(V) ||
         (I && I->getOpcode() == Instruction::FMul && !I->hasAllowReassoc());
}

std::optional<unsigned> gpuopt::fusedOperand(const Instruction &I) {
  if (!isFusableSum(&I))
    return std::nullopt;
  auto Fuses = [&](unsigned Index) {
    const auto *Op = dyn_cast<BinaryOperator>(I.getOperand(Index));
    return Op && isFusableProduct(Op) && Op->getParent() == I.getParent();
  };
  // Of two products, DAGCombiner takes the one with fewer uses, else the first.
  if (Fuses(0) && Fuses(1))
    return I.getOperand(0)->getNumUses() > I.getOperand(1)->getNumUses();
  for (unsigned Index : {0, 1})
    if (Fuses(Index))
      return Index;
  return std::nullopt;
}

SmallVector<Use *> gpuopt::findDistantProducts(Function &F) {
  SmallVector<Use *> Products;
  for (Instruction &Sum : instructions(F)) {
    if (!FusesAcrossBlocks || !isFusableSum(&Sum))
      continue;
    // NVPTXIRPeephole takes the first such operand.
    Use *U = find_if(Sum.operands(), [](Value *Op) {
      return isFusableProduct(Op) && canRound(*Op) && Op->hasOneUse();
    });
    if (U != Sum.op_end() &&
        cast<Instruction>(U->get())->getParent() != Sum.getParent())
      Products.push_back(U);
  }
  return Products;
}

/// The uses of fusable products that \p Root is a copy or a negation of.
static SmallVector<Use *>
findProductsBehind(Use &Root,
                   bool (*IsProduct)(const Value *) = isFusableProduct) {
  constexpr unsigned MaxVisited = 64;
  SmallVector<Use *> Products;
  SmallSetVector<Use *, 8> Reached;
  Reached.insert(&Root);
  for (unsigned I = 0; I != Reached.size() && I != MaxVisited; ++I) {
    Value *V = Reached[I]->get();
    if (IsProduct(V))
      Products.push_back(Reached[I]);
    else if (isa<PHINode, SelectInst, UnaryOperator, BitCastInst, FreezeInst,
                 InsertElementInst, InsertValueInst>(V))
      Reached.insert_range(make_pointer_range(cast<User>(V)->operands()));
  }
  return Products;
}

SmallVector<Use *> gpuopt::findForwardableProducts(const Loop &L) {
  auto ArraysOf = [](const Instruction &I) {
    SmallVector<const Value *, 2> Arrays;
    getUnderlyingObjects(getLoadStorePointerOperand(&I), Arrays, nullptr,
                         /*MaxLookup=*/0);
    // Two loads of a pointer may turn out to be one, once they are hoisted.
    for (const Value *&Array : Arrays)
      if (!isa<Argument, GlobalValue, AllocaInst>(Array))
        Array = nullptr;
    return Arrays;
  };
  Function &F = *L.getHeader()->getParent();
  DenseMap<const Value *, bool> ReadInLoop;
  for (Instruction &I : instructions(F))
    if (isa<LoadInst>(I))
      for (const Value *Array : ArraysOf(I))
        ReadInLoop[Array] |= L.contains(&I);

  SmallVector<Use *> Products;
  for (Instruction &I : instructions(F))
    if (isa<StoreInst>(I) && any_of(ArraysOf(I), [&](const Value *Array) {
          return L.contains(&I) ? ReadInLoop.contains(Array)
                                : ReadInLoop.lookup(Array);
        }))
      append_range(Products, findProductsBehind(I.getOperandUse(0)));
  return Products;
}

static SmallVector<Use *>
findIndirectProductsIn(ArrayRef<BasicBlock *> Blocks,
                       bool (*IsProduct)(const Value *)) {
  SmallVector<Use *> Products;
  for (BasicBlock *BB : Blocks)
    for (Instruction &Sum : make_filter_range(
             *BB, [](Instruction &I) { return isFusableSum(&I); }))
      for (Use &Op : Sum.operands())
        if (isa<PHINode, SelectInst>(Op))
          // One from the sum's own block comes round a loop, where LLVM's
          // unroller fuses it.
          copy_if(findProductsBehind(Op, IsProduct),
                  std::back_inserter(Products), [&](Use *U) {
                    return isa<SelectInst>(Op) ||
                           cast<Instruction>(U->get())->getParent() != BB;
                  });
  return Products;
}

SmallVector<Use *> gpuopt::findIndirectProducts(const Loop &L) {
  return findIndirectProductsIn(L.getBlocks(), isFusableProduct);
}

SmallVector<Use *> gpuopt::findShieldedProducts(Function &F) {
  SmallVector<Use *> Products =
      findIndirectProductsIn(to_vector(make_pointer_range(F)), mayFuse);
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<IntrinsicInst>(&I);
        Call ? is_contained({Intrinsic::fma, Intrinsic::fmuladd},
                            Call->getIntrinsicID())
             : is_contained({Instruction::FMul, Instruction::FDiv},
                            I.getOpcode()))
      for (Use &Op : I.operands())
        append_range(Products, findProductsBehind(Op, mayFuse));
  return Products;
}

SmallVector<Use *> gpuopt::findAnchoredProducts(BasicBlock &BB) {
  SmallVector<Use *> Products;
  for (Instruction &I : BB)
    if (isFusableProduct(&I) && I.hasNUsesOrMore(2))
      for (Use &U : I.uses())
        if (isFusableSum(U.getUser()) &&
            cast<Instruction>(U.getUser())->getParent() != &BB)
          Products.push_back(&U);
  return Products;
}

SmallVector<Use *> gpuopt::findEscapingProducts(Function &F) {
  SmallVector<Use *> Products;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I);
        isa<StoreInst, ReturnInst>(I) || (Call && knownCallee(*Call)))
      for (Use &Op : I.operands())
        append_range(Products, findProductsBehind(Op, mayFuse));
  return Products;
}

bool gpuopt::canRound(const Value &Product) {
  return isa<BinaryOperator>(Product) &&
         (Product.getType()->isFloatTy() || Product.getType()->isDoubleTy());
}

Error gpuopt::checkContractionIsStable(const Loop &L) {
  for (Use *U : findForwardableProducts(L))
    if (!canRound(*U->get()))
      return refuse("StoredProduct",
                    "a stored half-precision or vector product could fuse "
                    "into an FMA",
                    cast<Instruction>(U->get()));
  return Error::success();
}

Error gpuopt::checkContractionIsStable(Function &F) {
  for (Use *U : concat<Use *>(findEscapingProducts(F), findShieldedProducts(F)))
    if (isFusableProduct(U->get()) && !canRound(*U->get()))
      return refuse("UnroundedProduct",
                    "a half-precision or vector product could fuse into an FMA",
                    cast<Instruction>(U->get()));
  return Error::success();
}

Error gpuopt::checkNoCarriedProduct(const Loop &L) {
  for (PHINode &Phi : L.getHeader()->phis()) {
    Value *Carried = Phi.getIncomingValueForBlock(L.getLoopLatch());
    if (!isFusableProduct(Carried))
      continue;
    if (any_of(Phi.users(), [&](const User *U) {
          return isFusableSum(U) || pureAsmOpcodes(*cast<Instruction>(U));
        }))
      return refuse("CarriedProduct",
                    "a product is added in the next iteration, so unrolling "
                    "would change which ones fuse into FMAs",
                    cast<Instruction>(Carried));
  }
  return Error::success();
}
