//===- Numerics.cpp - Arithmetic as nvcc would have it --------------------===//

#include "Passes.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace gpuopt;
using namespace llvm::PatternMatch;

void gpuopt::convertAsHardware(Module &M) {
  // By the source, the result's width, and its sign.
  constexpr Intrinsic::ID Conversions[2][2][2] = {
      {{Intrinsic::nvvm_f2ui_rz, Intrinsic::nvvm_f2i_rz},
       {Intrinsic::nvvm_f2ull_rz, Intrinsic::nvvm_f2ll_rz}},
      {{Intrinsic::nvvm_d2ui_rz, Intrinsic::nvvm_d2i_rz},
       {Intrinsic::nvvm_d2ull_rz, Intrinsic::nvvm_d2ll_rz}}};
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      const auto *Call = dyn_cast<IntrinsicInst>(&I);
      if (!Call || !is_contained({Intrinsic::fptosi_sat, Intrinsic::fptoui_sat},
                                 Call->getIntrinsicID()))
        continue;
      Value *Real = Call->getArgOperand(0);
      unsigned Bits = I.getType()->getScalarSizeInBits();
      bool IsDouble = Real->getType()->isDoubleTy();
      if (Bits > 64 || !(IsDouble || Real->getType()->isFloatTy()))
        continue;
      IRBuilder<> B(&I);
      bool IsSigned = Call->getIntrinsicID() == Intrinsic::fptosi_sat;
      // LLVM 21 folds NVVM's conversions to zero where they are out of range.
      Value *Wide =
          LLVM_VERSION_MAJOR < 22
              ? B.CreateIntrinsic(B.getIntNTy(Bits > 32 ? 64 : 32),
                                  Call->getIntrinsicID(), {Real})
              : B.CreateIntrinsic(Conversions[IsDouble][Bits > 32][IsSigned],
                                  {Real});
      I.replaceAllUsesWith(B.CreateTrunc(Wide, I.getType()));
      I.eraseFromParent();
    }
}

void gpuopt::divideApproximately(Module &M) {
  for (Function &F : M) {
    bool Flushes = F.getDenormalMode(APFloat::IEEEsingle()).Output ==
                   DenormalMode::PreserveSign;
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (I.getOpcode() == Instruction::FDiv && I.getType()->isFloatTy()) {
        I.replaceAllUsesWith(IRBuilder<>(&I).CreateIntrinsic(
            Flushes ? Intrinsic::nvvm_div_full_ftz : Intrinsic::nvvm_div_full,
            {I.getOperand(0), I.getOperand(1)}));
        I.eraseFromParent();
      }
  }
}

void gpuopt::divideByReciprocals(Module &M) {
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      Value *Dividend = nullptr, *Divisor = nullptr;
      if (!I.getType()->isFloatTy() ||
          !match(&I, m_CombineOr(m_FDiv(m_Value(Dividend), m_Value(Divisor)),
                                 m_Intrinsic<Intrinsic::nvvm_div_approx_ftz_f>(
                                     m_Value(Dividend), m_Value(Divisor)))))
        continue;
      IRBuilder<> B(&I);
      B.setFastMathFlags(I.getFastMathFlags());
      Value *Square = nullptr;
      Value *Reciprocal =
          isa<Constant>(Divisor)
              ? B.CreateFDiv(ConstantFP::get(I.getType(), 1), Divisor)
          : match(Divisor, m_Intrinsic<Intrinsic::nvvm_sqrt_approx_ftz_f>(
                               m_Value(Square)))
              ? B.CreateIntrinsic(Intrinsic::nvvm_rsqrt_approx_ftz_f, {Square})
              : B.CreateIntrinsic(Intrinsic::nvvm_rcp_approx_ftz_f, {Divisor});
      I.replaceAllUsesWith(B.CreateFMul(Dividend, Reciprocal));
      I.eraseFromParent();
    }
}
