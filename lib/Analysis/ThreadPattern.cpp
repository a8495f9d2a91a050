//===- ThreadPattern.cpp - Addresses across a warp ------------------------===//

#include "gpuopt/Analysis/ThreadPattern.h"
#include "gpuopt/Target/Architecture.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;
using namespace gpuopt;

namespace {
/// Differentiates an expression by a special register, ignoring wrap-around.
class Derivative {
public:
  Derivative(ScalarEvolution &SE, Intrinsic::ID Register)
      : SE(SE), Register(Register), Int64(Type::getInt64Ty(SE.getContext())) {}

  /// Null if \p S is not linear in the register.
  const SCEV *of(const SCEV *S) {
    if (auto Found = Cache.find(S); Found != Cache.end())
      return Found->second;
    const SCEV *Result = compute(S);
    return Cache[S] = Result;
  }

private:
  bool isRegister(const Value *V) const {
    const auto *Call = dyn_cast<IntrinsicInst>(V);
    return Call && Call->getIntrinsicID() == Register;
  }

  bool dependsOnRegister(const Value *V) const {
    constexpr unsigned MaxVisited = 128;
    SmallSetVector<const Value *, 16> Reached;
    Reached.insert(V);
    for (unsigned I = 0; I != Reached.size(); ++I) {
      if (isRegister(Reached[I]) || I == MaxVisited)
        return true;
      if (const auto *Inst = dyn_cast<Instruction>(Reached[I]))
        Reached.insert_range(Inst->operand_values());
    }
    return false;
  }

  /// A counter that is advanced on several paths differs as its start does,
  /// and a choice as what it chooses from.
  const SCEV *ofChoice(const SCEV *S, User::const_op_range Choices) {
    const SCEV *Result = Cache[S] = SE.getZero(Int64);
    for (Value *In : Choices) {
      const SCEV *Step = of(SE.getSCEV(In));
      if (!Step)
        return nullptr;
      if (Result->isZero())
        Result = Step;
    }
    return Result;
  }

  const SCEV *compute(const SCEV *S) {
    if (const auto *Leaf = dyn_cast<SCEVUnknown>(S)) {
      if (isRegister(Leaf->getValue()))
        return SE.getOne(Int64);
      if (!dependsOnRegister(Leaf->getValue()))
        return SE.getZero(Int64);
      if (const auto *Select = dyn_cast<SelectInst>(Leaf->getValue()))
        return ofChoice(S, drop_begin(Select->operands()));
      const auto *Phi = dyn_cast<PHINode>(Leaf->getValue());
      return Phi ? ofChoice(S, Phi->incoming_values()) : nullptr;
    }
    const SCEV *Sum = SE.getZero(Int64);
    for (auto [Index, Op] : enumerate(S->operands())) {
      const SCEV *Term = of(Op);
      if (Term && Term->isZero())
        continue;
      bool Linear =
          isa<SCEVAddExpr, SCEVMulExpr, SCEVCastExpr, SCEVMinMaxExpr>(S) ||
          (isa<SCEVAddRecExpr>(S) && Index == 0);
      if (!Term || !Linear)
        return nullptr;
      if (isa<SCEVMulExpr>(S))
        for (auto [OtherIndex, Other] : enumerate(S->operands()))
          if (OtherIndex != Index)
            Term =
                SE.getMulExpr(Term, SE.getTruncateOrSignExtend(Other, Int64));
      Sum = SE.getAddExpr(Sum, Term);
    }
    return Sum;
  }

  ScalarEvolution &SE;
  Intrinsic::ID Register;
  Type *Int64;
  DenseMap<const SCEV *, const SCEV *> Cache;
};
} // namespace

static ThreadPattern patternAlong(Intrinsic::ID Register, const Access &A,
                                  ScalarEvolution &SE) {
  const SCEV *Step = Derivative(SE, Register).of(SE.getSCEV(A.pointer()));
  if (!Step)
    return {ThreadPattern::Irregular, nullptr};
  if (Step->isZero())
    return {ThreadPattern::Uniform, Step};
  std::optional<int64_t> Bytes = constantOf(Step);
  int64_t Dense = std::max<int64_t>(A.Size, WideBytes);
  return {Bytes && *Bytes >= -Dense && *Bytes <= Dense
              ? ThreadPattern::Coalesced
              : ThreadPattern::Strided,
          Step};
}

ThreadPattern gpuopt::patternAcrossThreads(const Access &A,
                                           ScalarEvolution &SE) {
  return patternAlong(Intrinsic::nvvm_read_ptx_sreg_tid_x, A, SE);
}

ThreadPattern gpuopt::patternAcrossBlocks(const Access &A,
                                          ScalarEvolution &SE) {
  return patternAlong(Intrinsic::nvvm_read_ptx_sreg_ctaid_x, A, SE);
}

const SCEV *gpuopt::threadStepOnEntry(const Access &A,
                                      const LoopContext &Context) {
  const SCEV *Step = patternAcrossThreads(A, Context.SE).Step;
  bool Available =
      Step && Context.SE.properlyDominates(Step, A.Parent->getHeader()) &&
      !SCEVExprContains(Step, [](const SCEV *S) {
        return !isa<SCEVConstant, SCEVUnknown, SCEVIntegralCastExpr,
                    SCEVAddExpr, SCEVMulExpr>(S);
      });
  return Available ? Step : nullptr;
}

bool gpuopt::isSharedBetweenBlocks(const Access &A, ScalarEvolution &SE) {
  constexpr Intrinsic::ID Row = Intrinsic::nvvm_read_ptx_sreg_ctaid_y;
  const Function *Reader =
      Intrinsic::getDeclarationIfExists(A.Inst->getModule(), Row);
  bool HasRows = Reader && any_of(Reader->users(), [&](const User *U) {
                   return cast<Instruction>(U)->getParent()->getParent() ==
                          A.Inst->getFunction();
                 });
  return patternAcrossBlocks(A, SE).Shape == ThreadPattern::Uniform ||
         (HasRows && patternAlong(Row, A, SE).Shape == ThreadPattern::Uniform);
}

StringRef ThreadPattern::name() const {
  constexpr StringRef Names[] = {"uniform", "coalesced", "strided",
                                 "irregular"};
  return Names[Shape];
}
