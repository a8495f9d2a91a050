//===- PinRoundings.cpp - Make every rounding explicit --------------------===//

#include "gpuopt/Transforms/PinRoundings.h"
#include "gpuopt/Analysis/Approximations.h"
#include "gpuopt/Analysis/Arithmetic.h"
#include "gpuopt/Analysis/Assembly.h"
#include "gpuopt/Analysis/Kernel.h"
#include "gpuopt/Transforms/Cleanup.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace gpuopt;

/// Emits the instruction \p Opcode as assembly, on operands of one type.
static Value *emitAssembly(IRBuilderBase &B, const Twine &Opcode,
                           ArrayRef<Value *> Operands) {
  Type *Ty = Operands.front()->getType();
  unsigned Bits = Ty->getPrimitiveSizeInBits();
  char Class = Bits == 16 ? 'h' : Bits == 32 ? 'r' : 'l';
  std::string Text = (Opcode + " $0").str(), Constraints = {'=', Class};
  for (unsigned Number : seq_inclusive<unsigned>(1, Operands.size())) {
    Text += formatv(", ${0}", Number);
    Constraints += {',', Class};
  }
  auto *Signature = FunctionType::get(
      Ty, SmallVector<Type *>(Operands.size(), Ty), /*isVarArg=*/false);
  CallInst *Call =
      B.CreateCall(InlineAsm::get(Signature, Text + ";", Constraints,
                                  /*hasSideEffects=*/false),
                   Operands);
  Call->setDoesNotAccessMemory();
  Call->setDoesNotThrow();
  Call->addFnAttr(Attribute::WillReturn);
  return Call;
}

static Value *emitFused(Instruction &I, unsigned Index) {
  IRBuilder<> B(&I);
  Instruction *Inner = absorbableOperand(I, Index);
  Value *Factor = Inner->getOperand(0), *Addend = I.getOperand(1 - Index);
  if (isApproximateRoot(*Inner)) {
    Intrinsic::ID Root = cast<CallBase>(Inner)->getIntrinsicID();
    bool Flushes = Root == Intrinsic::sqrt
                       ? flushesFloats(*I.getFunction())
                       : Root == Intrinsic::nvvm_sqrt_approx_ftz_f;
    return B.CreateIntrinsic(Flushes ? Intrinsic::nvvm_rsqrt_approx_ftz_f
                                     : Intrinsic::nvvm_rsqrt_approx_f,
                             {Factor});
  }
  Value *&Subtracted = Index == 0 ? Addend : Factor;
  if (std::optional<PTXStatement> S = fusableAssembly(I)) {
    if (S->operation() == "sub")
      Subtracted = emitAssembly(B, "neg" + S->modifiers(), Subtracted);
    return emitAssembly(B, "fma.rn" + S->modifiers(),
                        {Factor, Inner->getOperand(1), Addend});
  }
  if (I.getOperand(Index) != Inner)
    Factor = B.CreateFNeg(Factor);
  if (I.getOpcode() == Instruction::FSub)
    Subtracted = B.CreateFNeg(Subtracted);
  return B.CreateFMA(Factor, Inner->getOperand(1), Addend);
}

static Value *emitRounded(Instruction &I) {
  IRBuilder<> B(&I);
  bool Multiplies = isProduct(I),
       Subtracts = I.getOpcode() == Instruction::FSub;
  Value *Left = I.getOperand(0), *Right = I.getOperand(1);
  if (I.getType()->getScalarType()->isHalfTy())
    return emitAssembly(B,
                        Twine(Multiplies  ? "mul"
                              : Subtracts ? "sub"
                                          : "add") +
                            ".rn" +
                            (flushesFloats(*I.getFunction()) ? ".ftz" : "") +
                            (I.getType()->isVectorTy() ? ".f16x2" : ".f16"),
                        {Left, Right});
  constexpr Intrinsic::ID Rounded[][2] = {
      {Intrinsic::nvvm_add_rn_f, Intrinsic::nvvm_mul_rn_f},
      {Intrinsic::nvvm_add_rn_ftz_f, Intrinsic::nvvm_mul_rn_ftz_f},
      {Intrinsic::nvvm_add_rn_d, Intrinsic::nvvm_mul_rn_d}};
  unsigned Row =
      I.getType()->isDoubleTy() ? 2 : flushesFloats(*I.getFunction());
  return B.CreateIntrinsic(Rounded[Row][Multiplies],
                           {Left, Subtracts ? B.CreateFNeg(Right) : Right});
}

static void replace(Instruction &Old, Value *New) {
  if (isa<Instruction>(New))
    New->takeName(&Old);
  Old.replaceAllUsesWith(New);
  Old.eraseFromParent();
}

/// Keeps the back end from taking the reciprocal of \p Root in one step.
static void shield(Instruction &Root) {
  IRBuilder<> B(Root.getNextNode());
  Value *Fence = B.CreateArithmeticFence(&Root, Root.getType());
  Root.replaceUsesWithIf(Fence, [&](Use &U) { return U.getUser() != Fence; });
}

/// Pins what is left of \p F once its pairs are fused.
static void keepApart(Function &F, const Roundings &R) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (R.needsRoundingMode(I)) {
      replace(I, emitRounded(I));
      continue;
    }
    if (containsFusableAssembly(I))
      setAssembly(cast<CallBase>(I), withExplicitRounding(*assemblyOf(I)));
    if (R.MayFuse && isApproximateRoot(I))
      shield(I);
    if (dependsOnHiddenDivisor(I))
      I.setOperand(1, IRBuilder<>(&I).CreateArithmeticFence(I.getOperand(1),
                                                            I.getType()));
    if (R.IsRelaxed && isa<FPMathOperator>(I)) {
      FastMathFlags Kept;
      Kept.setApproxFunc(I.hasApproxFunc());
      Kept.setNoNaNs(I.hasNoNaNs());
      Kept.setNoInfs(I.hasNoInfs());
      I.copyFastMathFlags(Kept);
    }
  }
  for (CallBase *Call : findVaryingApproximations(F)) {
    Call->addFnAttr(Attribute::get(F.getContext(), VariesAttribute));
    // LLVM would fold it exactly before anything could notice.
    Call->addFnAttr(Attribute::NoBuiltin);
  }
}

static bool needsCopy(const Function &Callee, const Roundings &R) {
  return !Callee.isInterposable() && !Callee.hasOptNone() &&
         !takesLabelAddress(Callee) && !isKernel(Callee) &&
         findReached(Callee, [&](const Instruction &I) {
           return (R.MayFuse && (mayAbsorb(I) || isProduct(I))) ||
                  R.needsRoundingMode(I) || dependsOnHiddenDivisor(I) ||
                  isApproximation(I) || containsFusableAssembly(I);
         });
}

SmallVector<Function *>
gpuopt::pinRoundings(Function &Kernel, const Roundings &R, bool WithCallees) {
  SmallVector<Instruction *> All = reachedInstructions(Kernel);
  ValueToValueMapTy Map;
  MapVector<Function *, Function *> Copies;
  for (Function *Callee : reachedFunctions(Kernel))
    if (WithCallees && needsCopy(*Callee, R))
      Copies[Callee] = copyPrivately(*Callee, PinnedSuffix, Map);

  SmallVector<WeakTrackingVH> Absorbed;
  for (auto [Position, Original] : enumerate(All)) {
    auto Found = R.Absorbed.find(Position);
    auto *I = Original->getFunction() == &Kernel
                  ? Original
                  : cast_or_null<Instruction>(Map.lookup(Original));
    if (!I || Found == R.Absorbed.end())
      continue;
    Absorbed.push_back(I->getOperand(Found->second));
    replace(*I, emitFused(*I, Found->second));
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Absorbed);

  SmallVector<Function *> Added(make_second_range(Copies));
  SmallVector<Function *> Pinned = Added;
  Pinned.push_back(&Kernel);
  for (Function *F : Pinned) {
    keepApart(*F, R);
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I))
        if (Function *Copy = Copies.lookup(Call->getCalledFunction()))
          Call->setCalledFunction(Copy);
  }
  return Added;
}
