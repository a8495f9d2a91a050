//===- PackedSums.cpp - Avoid a fault of ptxas ----------------------------===//

#include "gpuopt/Transforms/PackedSums.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace gpuopt;

bool gpuopt::unpackShortSums(Function &F) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Ty = dyn_cast<FixedVectorType>(I.getType());
    // The back end widens bytes, and turns a difference into a sum.
    if (!Ty || Ty->getScalarSizeInBits() > 16 ||
        !is_contained({Instruction::Add, Instruction::Sub}, I.getOpcode()))
      continue;
    IRBuilder<> B(&I);
    Value *Result = PoisonValue::get(Ty);
    for (unsigned Lane : seq(Ty->getNumElements())) {
      Value *Left = B.CreateExtractElement(I.getOperand(0), Lane);
      Value *Right = B.CreateExtractElement(I.getOperand(1), Lane);
      Result = B.CreateInsertElement(
          Result,
          B.CreateBinOp(cast<BinaryOperator>(I).getOpcode(), Left, Right),
          Lane);
    }
    I.replaceAllUsesWith(Result);
    I.eraseFromParent();
    Changed = true;
  }
  return Changed;
}
