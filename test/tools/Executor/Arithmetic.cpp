//===- Arithmetic.cpp - The GPU's floating point on the host --------------===//
//
// Approximate instructions are computed exactly: both versions of a kernel get
// the same answer, though not the GPU's.
//
//===----------------------------------------------------------------------===//

#include "Executor/Lowering.h"
#include "gpuopt/Compat.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace gpuopt::test;

static Instruction *productAt(Instruction &Sum, unsigned Operand) {
  auto *Product = dyn_cast<Instruction>(Sum.getOperand(Operand));
  return Product && Product->getOpcode() == Instruction::FMul ? Product
                                                              : nullptr;
}

/// Returns the operand of \p Sum that fuses into it. The sum's flag shows that
/// the build has contraction on.
static std::optional<unsigned> chooseProduct(Instruction &Sum) {
  if (!is_contained({Instruction::FAdd, Instruction::FSub}, Sum.getOpcode()) ||
      !Sum.hasAllowContract())
    return std::nullopt;
  // NVPTXIRPeephole goes first, and needs the product's flag too.
  if (gpuopt::FusesAcrossBlocks &&
      (Sum.getType()->isFloatTy() || Sum.getType()->isDoubleTy()))
    for (unsigned Operand : {0, 1})
      if (Instruction *Product = productAt(Sum, Operand);
          Product && Product->hasAllowContract() && Product->hasOneUse())
        return Operand;

  auto InBlock = [&](unsigned Operand) {
    Instruction *Product = productAt(Sum, Operand);
    return Product && Product->getParent() == Sum.getParent() ? Product
                                                              : nullptr;
  };
  Instruction *First = InBlock(0), *Second = InBlock(1);
  if (First && Second)
    return Second->getNumUses() < First->getNumUses();
  if (First || Second)
    return Second != nullptr;
  return std::nullopt;
}

void gpuopt::test::contract(Function &F) {
  // Choose first, since fusing changes the counts of uses.
  SmallVector<std::pair<Instruction *, unsigned>> Fusions;
  for (Instruction &I : instructions(F))
    if (std::optional<unsigned> Operand = chooseProduct(I))
      Fusions.emplace_back(&I, *Operand);

  for (auto [Sum, Operand] : Fusions) {
    IRBuilder<> B(Sum);
    auto *Product = cast<Instruction>(Sum->getOperand(Operand));
    Value *Factor = Product->getOperand(0);
    Value *Addend = Sum->getOperand(1 - Operand);
    if (Sum->getOpcode() == Instruction::FSub) {
      Value *&Negated = Operand == 0 ? Addend : Factor;
      Negated = B.CreateFNeg(Negated);
    }
    Sum->replaceAllUsesWith(
        B.CreateFMA(Factor, Product->getOperand(1), Addend));
    Sum->eraseFromParent();
  }
}

static Value *flush(IRBuilderBase &B, Value *X) {
  if (!X->getType()->getScalarType()->isFloatTy())
    return X;
  Value *Zero = B.CreateCopySign(ConstantFP::getZero(X->getType()), X);
  return B.CreateSelect(B.createIsFPClass(X, fcSubnormal), Zero, X);
}

static void flushOperandsAndResult(Instruction &I) {
  IRBuilder<> B(&I);
  for (Use &Operand : I.operands())
    Operand = flush(B, Operand);
  SmallVector<Use *> Uses(make_pointer_range(I.uses()));
  B.SetInsertPoint(I.getNextNode());
  Value *Flushed = flush(B, &I);
  for (Use *U : Uses)
    *U = Flushed;
}

uint64_t gpuopt::test::formatOf(Type *Real) {
  return APFloat::SemanticsToEnum(Real->getFltSemantics());
}

/// The host has no directed rounding, and rounds a 16-bit FMA twice.
static Value *emitSoftFma(HookBuilder &B, Value *X, Value *Y, Value *Z,
                          RoundingMode Rounding) {
  Type *Ty = X->getType();
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  if (!Vector)
    return B.fromWord(B.call(hooks::roundedFma, X, Y, Z, formatOf(Ty),
                             static_cast<uint64_t>(Rounding)),
                      Ty);
  Value *Result = PoisonValue::get(Ty);
  for (uint64_t Lane = 0; Lane < Vector->getNumElements(); ++Lane) {
    auto At = [&](Value *V) { return B.CreateExtractElement(V, Lane); };
    Result = B.CreateInsertElement(
        Result, emitSoftFma(B, At(X), At(Y), At(Z), Rounding), Lane);
  }
  return Result;
}

static bool isNarrow(Type *Ty) { return Ty->getScalarType()->is16bitFPTy(); }

void gpuopt::test::fixArithmetic(Function &F) {
  bool Flushes = F.getDenormalMode(APFloat::IEEEsingle()).outputsAreZero();
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!isa<FPMathOperator>(I))
      continue;
    I.copyFastMathFlags(FastMathFlags());
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (Call && Call->getIntrinsicID() == Intrinsic::fmuladd)
      Call->setCalledFunction(Intrinsic::getOrInsertDeclaration(
          F.getParent(), Intrinsic::fma, I.getType()));
    bool IsFma = Call && Call->getIntrinsicID() == Intrinsic::fma;
    if (IsFma && isNarrow(I.getType())) {
      HookBuilder B(&I, nullptr);
      I.replaceAllUsesWith(emitSoftFma(B, I.getOperand(0), I.getOperand(1),
                                       I.getOperand(2),
                                       RoundingMode::NearestTiesToEven));
      I.eraseFromParent();
    } else if (Flushes && (IsFma || I.isBinaryOp())) {
      flushOperandsAndResult(I);
    }
  }
}

static Value *emitConversion(HookBuilder &B, StringRef Op, StringRef Modifier,
                             ArrayRef<Value *> Args, Type *Ty) {
  if (Op == "lohi")
    return B.CreateBitCast(
        B.CreateOr(B.CreateZExt(Args[0], B.getInt64Ty()),
                   B.CreateShl(B.CreateZExt(Args[1], B.getInt64Ty()), 32)),
        Ty);
  if (Op == "d2i" && (Modifier == "lo" || Modifier == "hi"))
    return B.CreateTrunc(B.CreateLShr(B.CreateBitCast(Args[0], B.getInt64Ty()),
                                      Modifier == "hi" ? 32 : 0),
                         Ty);
  static constexpr StringLiteral ToInteger[] = {"f2i", "f2ui", "f2ll", "f2ull",
                                                "d2i", "d2ui", "d2ll", "d2ull"};
  if (!is_contained(ToInteger, Op))
    return nullptr;
  auto Rounding = StringSwitch<Intrinsic::ID>(Modifier)
                      .Case("rn", Intrinsic::roundeven)
                      .Case("rm", Intrinsic::floor)
                      .Case("rp", Intrinsic::ceil)
                      .Default(Intrinsic::trunc);
  return B.CreateIntrinsic(
      Ty, Op.contains('u') ? Intrinsic::fptoui_sat : Intrinsic::fptosi_sat,
      B.CreateUnaryIntrinsic(Rounding, Args[0]));
}

static Value *emitHighProduct(HookBuilder &B, bool Signed,
                              ArrayRef<Value *> Args, Type *Ty) {
  Type *Wide = Ty->getExtendedType();
  Value *Product = B.CreateMul(B.CreateIntCast(Args[0], Wide, Signed),
                               B.CreateIntCast(Args[1], Wide, Signed));
  return B.CreateTrunc(B.CreateLShr(Product, Ty->getIntegerBitWidth()), Ty);
}

static Value *emitAsFma(HookBuilder &B, StringRef Op, RoundingMode Rounding,
                        ArrayRef<Value *> Args, Type *Ty) {
  if (Op == "fma")
    return emitSoftFma(B, Args[0], Args[1], Args[2], Rounding);
  if (Op == "add" || Op == "sub")
    return emitSoftFma(B, Args[1], ConstantFP::get(Ty, Op == "add" ? 1 : -1),
                       Args[0], Rounding);
  // Adding this zero keeps the sign of either.
  bool Negative = Rounding != RoundingMode::TowardNegative;
  if (Op == "mul")
    return emitSoftFma(B, Args[0], Args[1], ConstantFP::getZero(Ty, Negative),
                       Rounding);
  return nullptr;
}

static Value *emitNearest(HookBuilder &B, StringRef Op, ArrayRef<Value *> Args,
                          Type *Ty) {
  if (auto Opcode = StringSwitch<std::optional<Instruction::BinaryOps>>(Op)
                        .Case("add", Instruction::FAdd)
                        .Case("sub", Instruction::FSub)
                        .Case("mul", Instruction::FMul)
                        .Case("div", Instruction::FDiv)
                        .Default(std::nullopt))
    return B.CreateBinOp(*Opcode, Args[0], Args[1]);
  if (Op == "neg")
    return B.CreateFNeg(Args[0]);
  Value *One = ConstantFP::get(Ty, 1);
  if (Op == "rcp")
    return B.CreateFDiv(One, Args[0]);
  if (Op == "rsqrt")
    return B.CreateFDiv(One, B.CreateUnaryIntrinsic(Intrinsic::sqrt, Args[0]));
  if (Op == "saturate")
    return B.CreateMinNum(B.CreateMaxNum(Args[0], ConstantFP::getZero(Ty)),
                          One);
  if (Intrinsic::ID ID = StringSwitch<Intrinsic::ID>(Op)
                             .Case("fma", Intrinsic::fma)
                             .Case("sqrt", Intrinsic::sqrt)
                             .Case("ex2", Intrinsic::exp2)
                             .Case("lg2", Intrinsic::log2)
                             .Case("sin", Intrinsic::sin)
                             .Case("cos", Intrinsic::cos)
                             .Case("fabs", Intrinsic::fabs)
                             .Case("fmin", Intrinsic::minnum)
                             .Case("fmax", Intrinsic::maxnum)
                             .Case("floor", Intrinsic::floor)
                             .Case("ceil", Intrinsic::ceil)
                             .Case("trunc", Intrinsic::trunc)
                             .Case("round", Intrinsic::roundeven)
                             .Default(Intrinsic::not_intrinsic))
    return B.CreateIntrinsic(Ty, ID, Args);
  return nullptr;
}

Value *gpuopt::test::emitMath(HookBuilder &B, StringRef Name,
                              ArrayRef<Value *> Operands, Type *Ty) {
  SmallVector<StringRef> Words;
  Name.split(Words, '.');
  for (StringRef Unmodelled : {"sat", "relu", "nan", "xorsign", "oob"})
    if (is_contained(Words, Unmodelled))
      return nullptr;
  StringRef Op = Words[0];
  StringRef Modifier = Words.size() > 1 ? Words[1] : "";
  bool Flushes = is_contained(Words, "ftz");
  SmallVector<Value *> Args;
  for (Value *Arg : Operands)
    Args.push_back(Flushes ? flush(B, Arg) : Arg);

  if (Op == "mulhi")
    return emitHighProduct(B, !Modifier.starts_with("u"), Args, Ty);
  if (Value *Converted = emitConversion(B, Op, Modifier, Args, Ty))
    return Converted;
  if (!Ty->isFPOrFPVectorTy())
    return nullptr;
  auto Rounding = StringSwitch<RoundingMode>(Modifier)
                      .Case("rz", RoundingMode::TowardZero)
                      .Case("rm", RoundingMode::TowardNegative)
                      .Case("rp", RoundingMode::TowardPositive)
                      .Default(RoundingMode::NearestTiesToEven);
  bool Nearest = Rounding == RoundingMode::NearestTiesToEven;
  Value *Result =
      Nearest && !isNarrow(Ty) ? nullptr : emitAsFma(B, Op, Rounding, Args, Ty);
  if (!Result && Nearest)
    Result = emitNearest(B, Op, Args, Ty);
  return Result && Flushes ? flush(B, Result) : Result;
}
