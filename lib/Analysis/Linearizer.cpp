//===- Linearizer.cpp - Turn index arithmetic into forms ------------------===//

#include "gpuopt/Analysis/Linearizer.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace gpuopt;
using namespace llvm::PatternMatch;

constexpr unsigned MaxDepth = 48;
/// Values that vary more than this are irregular rather than table indices.
constexpr uint64_t MaxTableSize = 1 << 16;

Linearizer::Linearizer(const Loop &Nest, const LoopInfo &LI,
                       ScalarEvolution &SE, ArrayRef<LoadInst *> Stable)
    : Nest(Nest), LI(LI), SE(SE), Int64(Type::getInt64Ty(SE.getContext())),
      Stable(from_range, Stable) {}

bool Linearizer::isInvariant(Value *V, Assumptions &Assumed,
                             unsigned Depth) const {
  constexpr unsigned MaxInvariantDepth = 4;
  if (Nest.isLoopInvariant(V))
    return true;
  auto *I = cast<Instruction>(V);
  if (Stable.contains(I)) {
    Assumed.add({{}, {cast<LoadInst>(I)}});
    return true;
  }
  // LICM could not hoist what depends on a stable load; a guard can redo it.
  return Depth < MaxInvariantDepth && !isa<PHINode, CallBase, FreezeInst>(I) &&
         !I->mayReadOrWriteMemory() && isSafeToSpeculativelyExecute(I) &&
         all_of(
             I->operands(),
             [&](Value *Op) { return isInvariant(Op, Assumed, Depth + 1); });
}

Linearizer::Result Linearizer::visit(Value *V, bool Signed) {
  if (auto Found = Cache.find({V, Signed}); Found != Cache.end())
    return Found->second;
  Type *Ty = V->getType();
  if (!Ty->isIntOrPtrTy() || SE.getTypeSizeInBits(Ty) > 64 ||
      (Ty->isPointerTy() && SE.getTypeSizeInBits(Ty) != 64))
    return std::nullopt;
  SaveAndRestore Nested(Depth, Depth + 1);
  Result R = Depth < MaxDepth ? visitUncached(V, Signed) : std::nullopt;
  if (!R)
    R = visitLeaf(V, Signed);
  return Cache[{V, Signed}] = R;
}

Linearizer::Result Linearizer::visitUncached(Value *V, bool Signed) {
  if (auto *GEP = dyn_cast<GEPOperator>(V))
    return visitGEP(*GEP);
  auto *I = dyn_cast<Instruction>(V);
  if (!I || !I->getType()->isIntOrPtrTy())
    return std::nullopt;
  if (auto *Phi = dyn_cast<PHINode>(I))
    return visitInduction(*Phi, Signed);

  if (Result Clamped = visitClamp(*I))
    return Clamped;
  Result R = visitArithmetic(*I, Signed);
  // An invariant that may wrap needs no assumption as a leaf. A constant addend
  // is still split off, to keep a[i] and a[i - 1] comparable.
  if (R && R->Form.isInvariant() && (!R->Exact || !R->Assumed.Bounds.empty()) &&
      !match(I, m_AddLike(m_Value(), m_ConstantInt())) &&
      I->getType()->getIntegerBitWidth() < 64)
    return std::nullopt;
  return R;
}

Linearizer::Result Linearizer::visitLeaf(Value *V, bool Signed) {
  Congruent Leaf;
  if (isInvariant(V, Leaf.Assumed)) {
    if (V->getType()->isPointerTy()) {
      Leaf.Base = V;
      Leaf.Form.Start = SE.getZero(Int64);
    } else if (auto *C = dyn_cast<ConstantInt>(V)) {
      // In unsigned code too, adding 0xffffffff means subtracting one.
      Leaf.Form.Start = SE.getConstant(C->getValue().sext(64));
      Leaf.Exact = Signed || !C->isNegative();
    } else {
      const SCEV *S = SE.getUnknown(V);
      Leaf.Form.Start = Signed ? SE.getNoopOrSignExtend(S, Int64)
                               : SE.getNoopOrZeroExtend(S, Int64);
    }
    return Leaf;
  }

  if (V->getType()->isPointerTy())
    return std::nullopt;
  const SCEV *S = SE.getSCEV(V);
  ConstantRange Range = Signed ? SE.getSignedRange(S).signExtend(64)
                               : SE.getUnsignedRange(S).zeroExtend(64);
  APInt Spread = Range.getSignedMax() - Range.getSignedMin();
  if (Range.isEmptySet() || Spread.uge(MaxTableSize))
    return std::nullopt;
  Congruent Bounded;
  Bounded.Form.Start = SE.getConstant(Range.getSignedMin());
  Bounded.Form.Spread = SE.getConstant(Spread);
  return Bounded;
}

/// An index that is clamped to an edge, or wraps around it.
Linearizer::Result Linearizer::visitClamp(Instruction &I) {
  if (Nest.isLoopInvariant(&I) || I.getType()->getScalarSizeInBits() < 32)
    return std::nullopt;
  Value *X = nullptr, *Limit = nullptr;
  bool Wraps = match(&I, m_URem(m_Value(X), m_Value(Limit)));
  if (!Wraps &&
      !match(&I, m_SMax(m_SMin(m_Value(X), m_Value(Limit)), m_Zero())) &&
      !match(&I, m_UMin(m_Value(X), m_Value(Limit))) &&
      !(match(&I,
              m_c_SMin(m_CombineAnd(m_Value(X), m_SMax(m_Value(), m_Zero())),
                       m_Value(Limit)))))
    return std::nullopt;
  if (!Wraps && !Nest.isLoopInvariant(Limit) &&
      !match(X, m_SMax(m_Value(), m_Zero())))
    std::swap(X, Limit);
  Result Last =
      extend(Limit, I.getType()->getScalarSizeInBits(), /*Signed=*/true);
  if (!Last || !Last->Form.isInvariant())
    return std::nullopt;

  // Given a limit that is not negative, the value is neither.
  Congruent R = *Last;
  R.Form.Spread =
      SE.getMinusSCEV(Last->Form.Start, SE.getConstant(Int64, Wraps));
  R.Form.Start = SE.getZero(Int64);
  R.Assumed.Bounds.push_back({LinearForm(R.Form.Spread), 0, maxIntN(32)});
  R.Exact = true;
  return R;
}

Linearizer::Result Linearizer::combine(unsigned Opcode, const Result &A,
                                       const Result &B) {
  if (!A || !B)
    return std::nullopt;
  Congruent R = *A;
  if (Opcode == Instruction::Add) {
    R.Form = A->Form.plus(B->Form, SE);
  } else if (Opcode == Instruction::Sub) {
    R.Form = A->Form.minus(B->Form, SE);
  } else {
    const LinearForm &Factor = B->Form.isInvariant() ? B->Form : A->Form;
    const LinearForm &Scaled = B->Form.isInvariant() ? A->Form : B->Form;
    if (!Factor.isInvariant())
      return std::nullopt;
    R.Form = Scaled.times(Factor.Start, SE);
    // With both below 2^31, the scaled spread cannot wrap.
    if (Scaled.Spread) {
      R.Assumed.Bounds.push_back({LinearForm(Scaled.Spread), 0, maxIntN(32)});
      R.Assumed.Bounds.push_back(
          {Factor, constantOf(Factor.Start) ? minIntN(32) : 0, maxIntN(32)});
    }
  }
  R.Assumed.add(B->Assumed);
  R.Exact &= B->Exact;
  return R;
}

/// Describes the extension of the low \p Bits of \p V.
Linearizer::Result Linearizer::extend(Value *V, unsigned Bits, bool Signed) {
  Result R = visit(V, Signed);
  bool Truncated = Bits != SE.getTypeSizeInBits(V->getType());
  if (!R || Bits == 64 || (R->Exact && !Truncated))
    return R;
  // Short integers wrap on purpose, and their range makes a good leaf.
  if (Bits < 32)
    return Truncated ? std::nullopt : visitLeaf(V, Signed);
  R->Assumed.Bounds.push_back(
      {R->Form, Signed ? minIntN(Bits) : 0,
       Signed ? maxIntN(Bits) : static_cast<int64_t>(maxUIntN(Bits))});
  R->Exact = true;
  return R;
}

Linearizer::Result Linearizer::visitArithmetic(Instruction &I, bool Signed) {
  auto Constant = [&](const APInt &C) {
    Congruent R;
    R.Form.Start = SE.getConstant(C);
    return R;
  };
  auto WithExactness = [](Result R, bool Exact) {
    if (R)
      R->Exact &= Exact;
    return R;
  };
  auto WidthOf = [](Value *V) { return V->getType()->getScalarSizeInBits(); };

  Value *X = nullptr, *Y = nullptr;
  const APInt *C = nullptr;
  if (match(&I, m_SExtLike(m_Value(X))))
    return WithExactness(extend(X, WidthOf(X), /*Signed=*/true),
                         Signed || isa<ZExtInst>(I));
  if (match(&I, m_ZExt(m_Value(X))))
    return extend(X, WidthOf(X), /*Signed=*/false);
  // What InstCombine makes of a truncation followed by an extension.
  if (WidthOf(&I) == 64) {
    if (match(&I, m_And(m_Value(X), m_SpecificInt(maxUIntN(32)))))
      return extend(X, 32, /*Signed=*/false);
    if (match(&I,
              m_AShr(m_Shl(m_Value(X), m_SpecificInt(32)), m_SpecificInt(32))))
      return extend(X, 32, /*Signed=*/true);
  }
  if (match(&I, m_Not(m_Value(X))))
    return WithExactness(combine(Instruction::Sub,
                                 Constant(APInt::getAllOnes(64)),
                                 visit(X, Signed)),
                         Signed);
  if (match(&I, m_DisjointOr(m_Value(X), m_Value(Y))))
    return combine(Instruction::Add, visit(X, Signed), visit(Y, Signed));
  if (!isa<OverflowingBinaryOperator, TruncInst>(I))
    return std::nullopt;

  bool NoWrap = Signed ? I.hasNoSignedWrap() : I.hasNoUnsignedWrap();
  Result First = visit(I.getOperand(0), Signed);
  if (isa<TruncInst>(I))
    return WithExactness(First, NoWrap && WidthOf(I.getOperand(0)) < 64);
  if (I.getOpcode() != Instruction::Shl)
    return WithExactness(
        combine(I.getOpcode(), First, visit(I.getOperand(1), Signed)), NoWrap);
  if (!match(I.getOperand(1), m_APInt(C)) || C->uge(WidthOf(&I) - 1))
    return std::nullopt;
  return WithExactness(
      combine(Instruction::Mul, First,
              Constant(APInt::getOneBitSet(64, C->getZExtValue()))),
      NoWrap);
}

Linearizer::Result Linearizer::visitGEP(GEPOperator &GEP) {
  SmallMapVector<Value *, APInt, 4> Indices;
  APInt Fixed(64, 0);
  if (!GEP.collectOffset(SE.getDataLayout(), 64, Indices, Fixed))
    return std::nullopt;
  Congruent Term;
  Term.Form.Start = SE.getConstant(Fixed);
  Result Sum =
      combine(Instruction::Add, visit(GEP.getPointerOperand(), true), Term);
  for (auto &[Index, Scale] : Indices) {
    Term.Form.Start = SE.getConstant(Scale);
    Result Wide = extend(Index, Index->getType()->getScalarSizeInBits(), true);
    Sum = combine(Instruction::Add, Sum, combine(Instruction::Mul, Wide, Term));
  }
  return Sum;
}

Linearizer::Result Linearizer::visitInduction(PHINode &Phi, bool Signed) {
  const Loop *L = LI.getLoopFor(Phi.getParent());
  if (!Nest.contains(&Phi) || L->getHeader() != Phi.getParent() ||
      !L->isLoopSimplifyForm())
    return std::nullopt;

  // Evaluate the next value with the phi standing for itself; what remains
  // after taking the phi away is the step.
  bool IsPointer = Phi.getType()->isPointerTy();
  Linearizer Step(Nest, LI, SE, {});
  Step.Stable = Stable;
  Step.Depth = Depth;
  Congruent Self;
  Self.Base = IsPointer ? &Phi : nullptr;
  Self.Form.Start = SE.getZero(Int64);
  if (!IsPointer)
    Self.Form.Strides.emplace_back(L, SE.getOne(Int64));
  // Other inductions cannot be part of a step that is invariant.
  for (const Loop *Outer = L; Nest.contains(Outer);
       Outer = Outer->getParentLoop())
    for (PHINode &Other : Outer->getHeader()->phis())
      Step.Cache[{&Other, true}] = Step.Cache[{&Other, false}] = std::nullopt;
  Step.Cache[{&Phi, Signed}] = Self;

  Result Next =
      Step.visit(Phi.getIncomingValueForBlock(L->getLoopLatch()), Signed);
  Result R = visit(Phi.getIncomingValueForBlock(L->getLoopPreheader()), Signed);
  if (!Next || !R || Next->Base != Self.Base || Next->Form.Spread ||
      Next->Form.Strides != Self.Form.Strides ||
      any_of(Next->Assumed.Bounds,
             [](const Bound &B) { return !B.Form.isInvariant(); }))
    return std::nullopt;
  LinearForm Advance(SE.getZero(Int64));
  Advance.Strides.emplace_back(L, Next->Form.Start);
  R->Form = R->Form.plus(Advance, SE);
  R->Assumed.add(Next->Assumed);
  R->Exact &= Next->Exact;
  return R;
}

std::optional<Linearized> Linearizer::seenFrom(const Result &R,
                                               const Loop &User) const {
  // A loop that has ended has no current iteration.
  if (!R || any_of(R->Form.Strides, [&](const LinearForm::Term &T) {
        return !T.first->contains(&User);
      }))
    return std::nullopt;
  return *R;
}

std::optional<Linearized> Linearizer::integer(Value *V, bool Signed,
                                              const Loop &User) {
  return seenFrom(extend(V, V->getType()->getScalarSizeInBits(), Signed), User);
}

std::optional<Linearized> Linearizer::pointer(Value *V, const Loop &User) {
  return seenFrom(visit(V, /*Signed=*/true), User);
}
