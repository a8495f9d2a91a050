//===- PinContraction.cpp - Keep the choice of FMAs -----------------------===//

#include "gpuopt/Transforms/PinContraction.h"
#include "gpuopt/Analysis/Contraction.h"
#include "gpuopt/Transforms/Cleanup.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/Transforms/Scalar/LoopUnrollPass.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace gpuopt;

static void fuse(Instruction &Sum, unsigned ProductIndex) {
  auto *Product = cast<Instruction>(Sum.getOperand(ProductIndex));
  Value *Factor = Product->getOperand(0);
  Value *Addend = Sum.getOperand(1 - ProductIndex);
  IRBuilder<> Builder(&Sum);
  Builder.setFastMathFlags(Sum.getFastMathFlags() &
                           Product->getFastMathFlags());
  if (Sum.getOpcode() == Instruction::FSub) {
    Value *&Subtracted = ProductIndex == 0 ? Addend : Factor;
    Subtracted = Builder.CreateFNeg(Subtracted);
  }
  Value *Fused = Builder.CreateFMA(Factor, Product->getOperand(1), Addend);
  Fused->takeName(&Sum);
  Sum.replaceAllUsesWith(Fused);
  Sum.eraseFromParent();
  if (Product->use_empty())
    Product->eraseFromParent();
}

/// Redirects \p U from a product to a mul.rn, which LLVM and ptxas never fuse.
static void round(Use &U) {
  auto *Product = cast<Instruction>(U.get());
  bool Flushes =
      Product->getFunction()->getDenormalMode(APFloat::IEEEsingle()).Output ==
      DenormalMode::PreserveSign;
  Intrinsic::ID ID = Product->getType()->isDoubleTy() ? Intrinsic::nvvm_mul_rn_d
                     : Flushes ? Intrinsic::nvvm_mul_rn_ftz_f
                               : Intrinsic::nvvm_mul_rn_f;
  U = IRBuilder<>(Product).CreateIntrinsic(
      ID, {Product->getOperand(0), Product->getOperand(1)});
}

/// Fuses the pairs in \p Blocks, and rounds the products behind \p Rounded.
static void pin(SmallSetVector<BasicBlock *, 8> Blocks,
                ArrayRef<Use *> Rounded) {
  SmallSetVector<Use *, 4> Unfused;
  for (Use *U : Rounded)
    if (canRound(*U->get()) && Unfused.insert(U))
      Blocks.insert(cast<Instruction>(U->get())->getParent());
  for (BasicBlock *BB : Blocks)
    for (Use *U : findAnchoredProducts(*BB))
      if (canRound(*U->get()))
        Unfused.insert(U);

  // The choice depends on use counts, so make it before changing any.
  SmallVector<std::pair<Instruction *, unsigned>> Pairs;
  for (BasicBlock *BB : Blocks)
    for (Instruction &I : *BB)
      if (std::optional<unsigned> Index = fusedOperand(I))
        Pairs.emplace_back(&I, *Index);
  for (Use *U : Unfused)
    round(*U);
  for (auto [Sum, Index] : Pairs)
    fuse(*Sum, Index);
}

void gpuopt::pinContraction(const Loop &L) {
  SmallVector<Use *> Rounded = findForwardableProducts(L);
  append_range(Rounded, findIndirectProducts(L));
  pin({from_range, L.blocks()}, Rounded);
}

void gpuopt::pinContraction(Function &F) {
  pin({from_range, make_pointer_range(F)}, findEscapingProducts(F));
  // Second, to include the operands of the new FMAs.
  pin({}, findShieldedProducts(F));
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<IntrinsicInst>(&I);
        Call && Call->getCalledFunction()->getName().contains(".approx"))
      Call->addFnAttr(Attribute::NoBuiltin);
}

/// Those of \p Products that have several uses once LLVM has unrolled \p F.
static SmallPtrSet<Use *, 4> findMultiplied(Function &F,
                                            ArrayRef<Use *> Products,
                                            OptimizationLevel Level,
                                            FunctionAnalysisManager &FAM) {
  ValueToValueMapTy Copies;
  Function *Trial = CloneFunction(&F, Copies);
  canonicalizeLoops(*Trial, FAM);
  runPasses(*Trial, FAM, SimplifyCFGPass(),
            LoopUnrollPass(LoopUnrollOptions(Level.getSpeedupLevel())));
  SmallPtrSet<Use *, 4> Multiplied;
  for (Use *U : Products)
    if (Value *Copy = Copies.lookup(U->get()); Copy && Copy->hasNUsesOrMore(2))
      Multiplied.insert(U);
  eraseFunction(*Trial, FAM);
  return Multiplied;
}

void gpuopt::pinDistantProducts(Function &F,
                                std::optional<OptimizationLevel> Level,
                                FunctionAnalysisManager &FAM) {
  SmallVector<Use *> Products = findDistantProducts(F);
  const LoopInfo &LI = FAM.getResult<LoopAnalysis>(F);
  bool EntersLoop = any_of(Products, [&](Use *U) {
    const Loop *L = LI.getLoopFor(cast<Instruction>(U->getUser())->getParent());
    return L && L->isLoopInvariant(U->get());
  });
  SmallPtrSet<Use *, 4> Multiplied;
  if (Level && EntersLoop)
    Multiplied = findMultiplied(F, Products, *Level, FAM);
  for (Use *U : Products) {
    if (!Multiplied.contains(U)) {
      fuse(*cast<Instruction>(U->getUser()), U->getOperandNo());
      continue;
    }
    auto *Product = cast<Instruction>(U->get());
    round(*U);
    Product->eraseFromParent();
  }
  FAM.invalidate(F, PreservedAnalyses::none());
}
