//===- FoldBits.cpp - Halves of constant doubles --------------------------===//

#include "gpuopt/Transforms/FoldBits.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;
using namespace gpuopt;

static Constant *fold(const IntrinsicInst &Call) {
  Intrinsic::ID ID = Call.getIntrinsicID();
  if (ID == Intrinsic::nvvm_d2i_lo || ID == Intrinsic::nvvm_d2i_hi)
    if (auto *Whole = dyn_cast<ConstantFP>(Call.getArgOperand(0)))
      return ConstantInt::get(Call.getType(),
                              Whole->getValue().bitcastToAPInt().extractBits(
                                  32, ID == Intrinsic::nvvm_d2i_hi ? 32 : 0));
  if (ID != Intrinsic::nvvm_lohi_i2d)
    return nullptr;
  auto *Low = dyn_cast<ConstantInt>(Call.getArgOperand(0));
  auto *High = dyn_cast<ConstantInt>(Call.getArgOperand(1));
  if (!Low || !High)
    return nullptr;
  return ConstantFP::get(
      Call.getType(),
      APFloat(APFloat::IEEEdouble(), High->getValue().concat(Low->getValue())));
}

unsigned gpuopt::foldDoubleHalves(Function &F) {
  unsigned Count = 0;
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Call = dyn_cast<IntrinsicInst>(&I))
      if (Constant *Folded = fold(*Call)) {
        Call->replaceAllUsesWith(Folded);
        Call->eraseFromParent();
        ++Count;
      }
  return Count;
}
