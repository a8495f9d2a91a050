//===- GuardEmitter.cpp - Guards and forms as instructions ----------------===//

#include "gpuopt/Transforms/GuardEmitter.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"

using namespace llvm;
using namespace gpuopt;

Value *gpuopt::genericAddress(Value *Pointer, IRBuilderBase &Builder) {
  return Builder.CreatePtrToInt(
      Builder.CreateAddrSpaceCast(Pointer, Builder.getPtrTy()),
      Builder.getInt64Ty());
}

BasicBlock *gpuopt::openPreheader(const Loop &L, IRBuilderBase &Builder) {
  BasicBlock *Old = L.getLoopPreheader();
  Builder.SetCurrentDebugLocation(L.getStartLoc());
  BasicBlock *New = Old->splitBasicBlock(Old->getTerminator(), "original.ph");
  Old->getTerminator()->eraseFromParent();
  Builder.SetInsertPoint(Old);
  return New;
}

/// Stable loads, and what is computed from them, are still inside the nest.
Value *GuardEmitter::hoistCopy(Value *V) {
  if (Nest.isLoopInvariant(V))
    return V;
  Instruction *Copy = cast<Instruction>(V)->clone();
  for (Use &Op : Copy->operands())
    Op = hoistCopy(Op);
  Copy->dropUBImplyingAttrsAndMetadata();
  return Builder.Insert(Copy, V->getName());
}

Value *GuardEmitter::emitUncached(const SCEV *S) {
  auto Fold = [&](auto Combine) {
    // SCEV keeps constants first; instructions want them last.
    Value *Result = emit(S->operands().back());
    for (const SCEV *Op : reverse(S->operands().drop_back()))
      Result = Combine(Result, emit(Op));
    return Result;
  };
  auto FoldWith = [&](Intrinsic::ID ID) {
    return Fold([&](Value *A, Value *B) {
      return Builder.CreateBinaryIntrinsic(ID, A, B);
    });
  };
  switch (S->getSCEVType()) {
  case scConstant:
    return cast<SCEVConstant>(S)->getValue();
  case scUnknown:
    return hoistCopy(cast<SCEVUnknown>(S)->getValue());
  case scPtrToInt:
    return genericAddress(emit(S->operands()[0]), Builder);
  case scTruncate:
  case scZeroExtend:
    return Builder.CreateZExtOrTrunc(emit(S->operands()[0]), S->getType());
  case scSignExtend:
    return Builder.CreateSExt(emit(S->operands()[0]), S->getType());
  case scAddExpr:
    return Fold([&](Value *A, Value *B) { return Builder.CreateAdd(A, B); });
  case scMulExpr:
    return Fold([&](Value *A, Value *B) { return Builder.CreateMul(A, B); });
  case scUDivExpr:
    // A divisor is at least one unless it is poison, which would be undefined.
    return Fold([&](Value *Divisor, Value *Dividend) {
      if (!isa<Constant>(Divisor))
        Divisor = Builder.CreateBinaryIntrinsic(
            Intrinsic::umax, Builder.CreateFreeze(Divisor),
            ConstantInt::get(S->getType(), 1));
      return Builder.CreateUDiv(Dividend, Divisor);
    });
  case scSMinExpr:
    return FoldWith(Intrinsic::smin);
  case scSMaxExpr:
    return FoldWith(Intrinsic::smax);
  case scUMinExpr:
    return FoldWith(Intrinsic::umin);
  case scUMaxExpr:
    return FoldWith(Intrinsic::umax);
  default:
    llvm_unreachable("linear forms have no such expression");
  }
}

Value *GuardEmitter::emit(const SCEV *S) {
  if (Value *Known = Emitted.lookup(S))
    return Known;
  Value *New = emitUncached(S);
  return Emitted[S] = New;
}

void GuardEmitter::branchUnless(ArrayRef<Guard::Comparison> All,
                                BasicBlock *OnFailure) {
  SmallVector<Value *> Terms;
  for (auto [Lesser, Greater] : All) {
    Value *First = emit(Lesser);
    // An address that the program never uses may be poison.
    Terms.push_back(
        Builder.CreateFreeze(Builder.CreateICmpULE(First, emit(Greater))));
  }
  BasicBlock *Passed = BasicBlock::Create(Builder.getContext(), "guard.passed",
                                          OnFailure->getParent(), OnFailure);
  Builder.CreateCondBr(Terms.empty() ? Builder.getTrue()
                                     : Builder.CreateAnd(Terms),
                       Passed, OnFailure);
  Builder.SetInsertPoint(Passed);
}

void GuardEmitter::emitBranches(const Guard &Checks, BasicBlock *OnFailure) {
  if (Checks.pretest())
    branchUnless(*Checks.pretest(), OnFailure);
  branchUnless(Checks.comparisons(), OnFailure);
}
