//===- TripCount.cpp - How often a loop repeats ---------------------------===//

#include "gpuopt/Analysis/TripCount.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace gpuopt;

std::optional<int64_t> TripCount::constant() const {
  std::optional<int64_t> Count = constantOf(Backedges.Start);
  if (!Count || !Backedges.isInvariant() || *Count < 0 ||
      *Count >= MaxTripCount)
    return std::nullopt;
  return *Count + 1;
}

/// Describes an operand of the exit test as an integer that does not wrap.
static std::optional<Linearized>
describeOperand(Value *V, CmpInst::Predicate Pred, const Loop &L,
                Linearizer &Forms, ScalarEvolution &SE) {
  bool Signed = !ICmpInst::isUnsigned(Pred);
  bool IsPointer = V->getType()->isPointerTy();
  std::optional<Linearized> R =
      IsPointer ? Forms.pointer(V, L) : Forms.integer(V, Signed, L);
  if (!R || R->Form.Spread ||
      (IsPointer && V->getType()->getPointerAddressSpace() != 0))
    return std::nullopt;
  if (IsPointer)
    R->Form.Start = SE.getAddExpr(
        R->Form.Start,
        SE.getPtrToIntExpr(SE.getUnknown(R->Base), R->Form.Start->getType()));
  // Equality is unaffected when 64-bit values wrap, but order is not.
  constexpr int64_t Limit = int64_t(1) << 61;
  if (SE.getTypeSizeInBits(V->getType()) == 64 && Pred != ICmpInst::ICMP_NE)
    R->Assumed.Bounds.push_back({R->Form, Signed ? -Limit : 0, Limit});
  return R;
}

/// Whether \p Counter cannot pass its limit and come round again.
static bool cannotWrap(const Value *Counter, const Loop &L) {
  const auto *Next = dyn_cast<BinaryOperator>(Counter);
  if (!Next || Next->getOpcode() != Instruction::Add ||
      !Next->hasNoSignedWrap())
    return false;
  const auto *Phi = dyn_cast<PHINode>(Next->getOperand(0));
  // With another exit, it may start past its limit and still end in time.
  return L.getExitingBlock() == L.getLoopLatch() && Phi &&
         Phi->getParent() == L.getHeader() &&
         Phi->getIncomingValueForBlock(L.getLoopLatch()) == Next;
}

std::optional<TripCount> gpuopt::computeTripCount(const Loop &L,
                                                  Linearizer &Forms,
                                                  ScalarEvolution &SE) {
  ICmpInst *Test = L.getLatchCmpInst();
  if (!Test || !L.isLoopSimplifyForm() || !L.isRotatedForm())
    return std::nullopt;
  bool RepeatsIfTrue =
      L.getLoopLatch()->getTerminator()->getSuccessor(0) == L.getHeader();
  CmpInst::Predicate Pred =
      RepeatsIfTrue ? Test->getPredicate() : Test->getInversePredicate();
  if (Pred == ICmpInst::ICMP_EQ)
    return std::nullopt;
  // Signed forms need fewer assumptions, as most counters are marked nsw.
  if (Test->hasSameSign() && ICmpInst::isUnsigned(Pred))
    Pred = ICmpInst::getSignedPredicate(Pred);

  auto Low = describeOperand(Test->getOperand(0), Pred, L, Forms, SE);
  auto High = describeOperand(Test->getOperand(1), Pred, L, Forms, SE);
  if (!Low || !High)
    return std::nullopt;
  LinearForm Gap = High->Form.minus(Low->Form, SE);
  if (!Gap.strideIn(&L))
    return std::nullopt;

  // Arrange that the loop repeats while Gap, which shrinks, is positive.
  Type *Int64 = Gap.Start->getType();
  std::optional<int64_t> Change = constantOf(Gap.strideIn(&L));
  bool UntilEqual = Pred == ICmpInst::ICMP_NE;
  if (UntilEqual && !Change)
    return std::nullopt;
  if (UntilEqual ? *Change > 0 : ICmpInst::isGT(Pred) || ICmpInst::isGE(Pred))
    Gap = Gap.times(SE.getMinusOne(Int64), SE);
  if (ICmpInst::isNonStrictPredicate(Pred))
    Gap.Start = SE.getAddExpr(Gap.Start, SE.getOne(Int64));

  TripCount Count;
  Count.Step = SE.getNegativeSCEV(Gap.Strides.pop_back_val().second);
  Count.Distance = Gap.Start;
  Count.Backedges = Gap;
  Count.Assumed = Low->Assumed;
  Count.Assumed.add(High->Assumed);
  auto Assume = [&](const LinearForm &Form, int64_t Min, int64_t Max) {
    Count.Assumed.Bounds.push_back({Form, Min, Max});
  };

  if (!Count.Step->isOne()) {
    if (!Gap.isInvariant() || SE.isKnownNonPositive(Count.Step))
      return std::nullopt;
    const SCEV *Step = SE.getUMaxExpr(Count.Step, SE.getOne(Int64));
    const SCEV *Slack = SE.getMinusSCEV(Step, SE.getOne(Int64));
    const SCEV *Dividend = SE.getAddExpr(Gap.Start, Slack);
    if (constantOf(Step)) {
      // A negative dividend gives a quotient far above MaxTripCount.
      Count.Backedges.Start = SE.getUDivExpr(Dividend, Step);
    } else {
      // A 64-bit division is a subroutine, whose call costs many registers.
      Type *Int32 = Type::getInt32Ty(SE.getContext());
      Assume(LinearForm(Dividend), 0, maxUIntN(32));
      Count.Backedges.Start = SE.getZeroExtendExpr(
          SE.getUDivExpr(SE.getTruncateExpr(Dividend, Int32),
                         SE.getTruncateExpr(Step, Int32)),
          Int64);
    }
    Assume(LinearForm(Count.Step), 1, MaxStride);
    if (UntilEqual) {
      Assume(Gap, 0, MaxTripCount * MaxStride);
      Assume(LinearForm(SE.getURemExpr(Gap.Start, Step)), 0, 0);
    }
  }
  bool MayBeNegative =
      !Gap.isInvariant() && (!UntilEqual || cannotWrap(Test->getOperand(0), L));
  Assume(Count.Backedges, MayBeNegative ? -MaxTripCount : 0, MaxTripCount - 1);
  return Count;
}
