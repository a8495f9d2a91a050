//===- Guard.cpp - Conditions to check before a nest ----------------------===//

#include "gpuopt/Analysis/Guard.h"
#include "gpuopt/Analysis/Refusal.h"
#include "gpuopt/Analysis/Synchronization.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"

using namespace llvm;
using namespace gpuopt;

/// The address of \p G in the first iteration, as an integer.
static const SCEV *startAddress(const AccessGroup &G, ScalarEvolution &SE) {
  const SCEV *Offset = G.Address->Form.Start;
  return SE.getAddExpr(
      SE.getPtrToIntExpr(SE.getUnknown(G.Address->Base), Offset->getType()),
      Offset);
}

Guard::Guard(const NestAccesses &Accesses)
    : Accesses(&Accesses), SE(&Accesses.context().SE) {}

const SCEV *Guard::constant(int64_t N) const {
  return SE->getConstant(APInt(64, N, /*isSigned=*/true));
}

void Guard::requireAtMost(const SCEV *A, const SCEV *B) {
  ConstantRange First = SE->getUnsignedRange(A);
  ConstantRange Second = SE->getUnsignedRange(B);
  if (A == B || First.icmp(CmpInst::ICMP_ULE, Second))
    return;
  Impossible |= First.icmp(CmpInst::ICMP_UGT, Second);
  Comparisons.insert({A, B});
}

void Guard::requireWithin(const SCEV *S, int64_t Min, int64_t Max) {
  ConstantRange Range = SE->getSignedRange(S);
  if (Range.getSignedMin().slt(Min) || Range.getSignedMax().sgt(Max))
    requireAtMost(SE->getMinusSCEV(S, constant(Min)), constant(Max - Min));
}

void Guard::requireDisjoint(Extent A, Extent B) {
  // B's last byte is in neither A nor the stretch after A that B could cover.
  const SCEV *Danger =
      SE->getAddExpr(SE->getMinusSCEV(A.High, A.Low),
                     SE->getMinusSCEV(B.High, B.Low), constant(1));
  requireAtMost(Danger, SE->getMinusSCEV(B.High, A.Low));
}

void Guard::assume(const Assumptions &More) {
  // Recorded first: checking a loop's bounds comes back to the same ones.
  size_t Known = Assumed.Bounds.size();
  Assumed.add(More);
  for (const Bound &B : to_vector(drop_begin(Assumed.Bounds, Known))) {
    LinearForm Moves = B.Form;
    Moves.Start = constant(0);
    Extent E = offsets(Moves);
    requireWithin(SE->getAddExpr(B.Form.Start, E.Low), B.Min, B.Max);
    requireWithin(SE->getAddExpr(B.Form.Start, E.High), B.Min, B.Max);
  }
}

/// The extent of Stride * N for N from \p Least to \p Greatest.
Guard::Extent Guard::multiples(const SCEV *Stride, const SCEV *Least,
                               const SCEV *Greatest) {
  const SCEV *First = SE->getMulExpr(Stride, Least);
  const SCEV *Last = SE->getMulExpr(Stride, Greatest);
  if (isa<SCEVAddExpr>(Stride)) {
    requireWithin(Stride, -MaxStride, MaxStride);
    return {SE->getSMinExpr(First, Last), SE->getSMaxExpr(First, Last)};
  }
  // Sizes are nearly always positive, and to check the sign that this implies
  // is cheaper than to allow for both.
  const SCEV *Coefficient =
      isa<SCEVMulExpr>(Stride) ? Stride->operands().front() : Stride;
  if (constantOf(Coefficient).value_or(1) < 0) {
    requireWithin(Stride, -MaxStride, 0);
    return {Last, First};
  }
  requireWithin(Stride, 0, MaxStride);
  return {First, Last};
}

/// The extent of \p Form, whose start is small, over the whole nest.
Guard::Extent Guard::offsets(LinearForm Form) {
  if (Form.Strides.empty()) {
    if (!Form.Spread)
      return {Form.Start, Form.Start};
    requireWithin(Form.Spread, 0, MaxSpread);
    return {Form.Start, SE->getAddExpr(Form.Start, Form.Spread)};
  }

  auto [Innermost, Stride] = Form.Strides.pop_back_val();
  const TripCount &Count = *Accesses->tripCount(*Innermost);
  assume(Count.Assumed);
  Extent First = offsets(Form);
  if (Count.Backedges.isInvariant()) {
    Extent Moves = multiples(Stride, constant(0), Count.Backedges.Start);
    return {SE->getAddExpr(First.Low, Moves.Low),
            SE->getAddExpr(First.High, Moves.High)};
  }
  // A triangular loop: its last iteration is itself linear in the outer ones.
  requireWithin(Stride, -MaxStride, MaxStride);
  Extent Last = offsets(Form.plus(Count.Backedges.times(Stride, *SE), *SE));
  return {SE->getSMinExpr(First.Low, Last.Low),
          SE->getSMaxExpr(First.High, Last.High)};
}

/// The bytes that \p G touches while its address moves over \p Moves.
Guard::Extent Guard::bytes(const AccessGroup &G, Extent Moves) {
  requireAddresses(G);
  Extent Shifted = {constant(0), constant(0)};
  if (auto [Least, Greatest] = G.shifts(); Least != Greatest)
    Shifted = multiples(G.Address->Form.Strides.back().second, constant(Least),
                        constant(Greatest));
  const SCEV *Start = startAddress(G, *SE);
  auto [Begin, End] = G.offsets();
  return {SE->getAddExpr(SE->getAddExpr(Start, constant(Begin)), Moves.Low,
                         Shifted.Low),
          SE->getAddExpr(SE->getAddExpr(Start, constant(End - 1)), Moves.High,
                         Shifted.High)};
}

void Guard::requireCount(const Loop &L) {
  assume(Accesses->tripCount(L)->Assumed);
}

void Guard::requireTrips(unsigned MinTrips) {
  const TripCount &Count = *Accesses->tripCount(Accesses->nest());
  assume(Count.Assumed);
  if (std::optional<int64_t> Trips = Count.constant()) {
    Impossible |= *Trips < MinTrips;
  } else if (MinTrips > 1) {
    // As signed numbers, Distance > Step * (MinTrips - 2).
    const SCEV *Excess = SE->getMinusSCEV(
        Count.Distance,
        SE->getAddExpr(SE->getMulExpr(Count.Step, constant(MinTrips - 2)),
                       constant(1)));
    Pretest = {Excess, constant(std::numeric_limits<int64_t>::max())};
  }
}

void Guard::requireAddresses(const AccessGroup &G) {
  assume(G.Address->Assumed);
}

void Guard::requireApart(const AccessGroup &A, const AccessGroup &B) {
  auto WholeNest = [&](const AccessGroup &G) {
    LinearForm Moves = G.Address->Form;
    Moves.Start = constant(0);
    return bytes(G, offsets(Moves));
  };
  // One order for both ways of asking, so that the comparison is made once.
  Extent First = WholeNest(A.Index < B.Index ? A : B);
  requireDisjoint(First, WholeNest(A.Index < B.Index ? B : A));
}

void Guard::requireApartAtLags(const AccessGroup &A, const AccessGroup &B,
                               int64_t MinLag, int64_t MaxLag) {
  Extent Still = {constant(0), constant(0)}, Moves = Still;
  if (const SCEV *Stride = B.Address->Form.strideIn(&Accesses->nest()))
    Moves = multiples(Stride, constant(MinLag), constant(MaxLag));
  Extent First = bytes(A, Still);
  requireDisjoint(First, bytes(B, Moves));
}

void Guard::requireApartOrCornered(const AccessGroup &Row,
                                   const AccessGroup &Column) {
  const Loop &L = Accesses->nest();
  requireCount(L);
  const SCEV *Last = Accesses->tripCount(L)->Backedges.Start;
  auto During = [&](const AccessGroup &G, int64_t From, const SCEV *To) {
    return bytes(G,
                 multiples(G.Address->Form.strideIn(&L), constant(From), To));
  };
  Extent WholeRow = During(Row, 0, Last);
  requireDisjoint(WholeRow, During(Column, 1, Last));
  Extent RestOfRow = During(Row, 1, Last);
  requireDisjoint(RestOfRow, During(Column, 0, constant(0)));
}

void Guard::requireDistinctIterations(const AccessGroup &G) {
  LinearForm Inner = G.Address->Form;
  Extent Step =
      multiples(Inner.Strides.front().second, constant(0), constant(1));
  Inner.Start = constant(0);
  Inner.Strides.erase(Inner.Strides.begin());
  Extent Moves = offsets(Inner);
  auto [Begin, End] = G.offsets();
  requireAtMost(SE->getAddExpr(constant(End - Begin),
                               SE->getMinusSCEV(Moves.High, Moves.Low)),
                SE->getMinusSCEV(Step.High, Step.Low));
}

Error Guard::checkFeasible() const {
  if (Impossible)
    return refuse("GuardAlwaysFails", "its run-time check could never pass");
  if (Comparisons.size() > MaxComparisons)
    return refuse("TooManyChecks", "it needs more than " +
                                       Twine(MaxComparisons) +
                                       " run-time comparisons");
  return Error::success();
}

bool Guard::isBlockUniform() const {
  auto IsUniform = [](const SCEV *S) {
    return !hasLeaf(S, [](Value *V) { return !gpuopt::isBlockUniform(V); });
  };
  const TripCount *Count = Accesses->tripCount(Accesses->nest());
  return Count && IsUniform(Count->Distance) && IsUniform(Count->Step) &&
         all_of(Comparisons, [&](const Comparison &C) {
           return IsUniform(C.first) && IsUniform(C.second);
         });
}
