//===- Divide.cpp - Divide by multiplying with a reciprocal ---------------===//
//
//                               z = about 2^W / d, from below
//   for (...)                   for (...)
//     q = n / d;        =>        q = mulhi(n, z); r = n - q * d;
//     r = n % d;                  if (r >= d) { q += 1; r -= d; }
//
// z is short of 2^W / d by an error e of at most 1, so n * z / 2^W is short of
// n / d by less than 1, and one correction is enough. The exception is z = 0
// for some d >= 2^(W-1), where the quotient is at most 1 anyway. Signed
// operands are divided as magnitudes.
//
//===----------------------------------------------------------------------===//

#include "gpuopt/Transforms/Divide.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include <cmath>

using namespace llvm;
using namespace gpuopt;

namespace {
/// What is computed ahead of the nest.
struct Reciprocal {
  Value *Divisor;
  /// Null if the divisor is not negative.
  Value *SignedDivisor;
  /// These three have the plan's width.
  Value *Magnitude;
  Value *MinusMagnitude;
  Value *Multiplier;
};

struct Answer {
  Value *Quotient;
  Value *Remainder;
};
} // namespace

static bool isQuotient(const Instruction *I) {
  return is_contained({Instruction::UDiv, Instruction::SDiv}, I->getOpcode());
}

/// Operands are used several times, and branched on.
static Value *freeze(IRBuilderBase &B, Value *V) {
  return isGuaranteedNotToBeUndefOrPoison(V) ? V : B.CreateFreeze(V);
}

static Value *emitHighProduct(IRBuilderBase &B, Value *X, Value *Y) {
  return B.CreateIntrinsic(X->getType()->isIntegerTy(32)
                               ? Intrinsic::nvvm_mulhi_ui
                               : Intrinsic::nvvm_mulhi_ull,
                           {X, Y});
}

static Value *emitMagnitude(IRBuilderBase &B, Value *V, unsigned Bits,
                            bool MayBeNegative) {
  V = B.CreateTrunc(V, B.getIntNTy(Bits));
  return MayBeNegative
             ? B.CreateBinaryIntrinsic(Intrinsic::abs, V, B.getFalse())
             : V;
}

/// Nothing here can trap. A divisor of zero gives a poison multiplier, which
/// only a division by zero would use.
static Reciprocal emitReciprocal(const DivisionPlan &Plan) {
  IRBuilder<> B(Plan.Entry);
  Value *Divisor = freeze(B, Plan.divisor());
  Value *D = emitMagnitude(B, Divisor, Plan.Bits, Plan.DivisorMayBeNegative);
  Value *MinusD = B.CreateNeg(D);

  // The conversion, the reciprocal (1 ulp) and the product are off by 2^-22 at
  // most. Twice that margin keeps the estimate below 2^W / d.
  Value *Inverse = B.CreateIntrinsic(Intrinsic::nvvm_rcp_approx_ftz_f,
                                     {B.CreateUIToFP(D, B.getFloatTy())});
  Value *Scale =
      ConstantFP::get(B.getFloatTy(), std::ldexp(1 - 0x1p-21, Plan.Bits));
  Value *Z = B.CreateFPToUI(B.CreateFMul(Inverse, Scale), D->getType());

  // Each of Newton's steps doubles the correct bits. With z + 1 as the slope,
  // an error e becomes e * (e - 1) * d / 2^W before rounding down. That is not
  // negative for e >= 1, and at the last step is less than any fraction of
  // 2^W / d. A z with e < 1 stays as it is.
  for (unsigned Correct = 20; Correct < Plan.Bits; Correct *= 2) {
    Value *Slope = B.CreateAdd(Z, ConstantInt::get(Z->getType(), 1));
    Z = B.CreateAdd(Z, emitHighProduct(B, Slope, B.CreateMul(Z, MinusD)));
  }
  Z->setName("reciprocal");
  return {Divisor, Plan.DivisorMayBeNegative ? Divisor : nullptr, D, MinusD, Z};
}

static Value *negateIfNegative(IRBuilderBase &B, Value *V, Value *Sign) {
  return Sign ? B.CreateSelect(B.CreateIsNeg(Sign), B.CreateNeg(V), V) : V;
}

static Answer emitMultiplied(IRBuilderBase &B, Value *Dividend,
                             const Division &Div, const Reciprocal &By) {
  Type *Ty = By.Magnitude->getType();
  Value *N = emitMagnitude(B, Dividend, Ty->getIntegerBitWidth(),
                           Div.DividendMayBeNegative);
  Value *Q = emitHighProduct(B, N, By.Multiplier);
  Value *R = B.CreateAdd(N, B.CreateMul(Q, By.MinusMagnitude));
  Q = B.CreateSelect(B.CreateICmpUGE(R, By.Magnitude),
                     B.CreateAdd(Q, ConstantInt::get(Ty, 1)), Q);
  // If R is already below the divisor, the difference wraps to above R.
  R = B.CreateBinaryIntrinsic(Intrinsic::umin, R,
                              B.CreateAdd(R, By.MinusMagnitude));

  Value *Sign = Div.DividendMayBeNegative ? Dividend : nullptr;
  R = negateIfNegative(B, B.CreateZExt(R, Dividend->getType()), Sign);
  if (By.SignedDivisor)
    Sign = Sign ? B.CreateXor(Sign, By.SignedDivisor) : By.SignedDivisor;
  return {negateIfNegative(B, B.CreateZExt(Q, Dividend->getType()), Sign), R};
}

/// Multiplies if both operands fit in 32 bits, and divides otherwise.
static Answer emitChecked(IRBuilderBase &B, Value *Dividend,
                          const Division &Div, const Reciprocal &By) {
  Instruction *First = Div.Results.front(), *Narrow = nullptr, *Wide = nullptr;
  // A shift would become a 64-bit comparison. This is the back end's own test,
  // so ptxas does not repeat it for the division that remains.
  Value *High = B.CreateIntrinsic(
      Intrinsic::nvvm_d2i_hi,
      {B.CreateBitCast(B.CreateOr(Dividend, By.Divisor), B.getDoubleTy())});
  SplitBlockAndInsertIfThenElse(B.CreateIsNull(High), First->getIterator(),
                                &Narrow, &Wide);
  B.SetInsertPoint(Narrow);
  Answer Fast = emitMultiplied(B, Dividend, Div, By);

  B.SetInsertPoint(Wide);
  bool Signed =
      is_contained({Instruction::SDiv, Instruction::SRem}, First->getOpcode());
  Answer Slow = Signed ? Answer{B.CreateSDiv(Dividend, By.Divisor),
                                B.CreateSRem(Dividend, By.Divisor)}
                       : Answer{B.CreateUDiv(Dividend, By.Divisor),
                                B.CreateURem(Dividend, By.Divisor)};

  B.SetInsertPoint(First);
  auto Merge = [&](Value *IfNarrow, Value *IfWide) {
    PHINode *Phi = B.CreatePHI(First->getType(), 2);
    Phi->addIncoming(IfNarrow, Narrow->getParent());
    Phi->addIncoming(IfWide, Wide->getParent());
    return Phi;
  };
  return {Merge(Fast.Quotient, Slow.Quotient),
          Merge(Fast.Remainder, Slow.Remainder)};
}

void gpuopt::divideByReciprocal(const DivisionPlan &Plan) {
  Reciprocal By = emitReciprocal(Plan);
  for (const Division &Div : Plan.Divisions) {
    IRBuilder<> B(Div.Results.front());
    Value *Dividend = freeze(B, Div.Results.front()->getOperand(0));
    Answer A = Div.Checked ? emitChecked(B, Dividend, Div, By)
                           : emitMultiplied(B, Dividend, Div, By);
    for (Instruction *I : Div.Results) {
      I->replaceAllUsesWith(isQuotient(I) ? A.Quotient : A.Remainder);
      I->eraseFromParent();
    }
  }
}
