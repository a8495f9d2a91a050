//===- DivisionPlanner.cpp - Which divisions to multiply out --------------===//
//
// A loop may run only once, so the reciprocal has to be repaid by its first
// use. These are about the SASS instructions for sm_90, ahead of the loop + in
// each iteration:
//
//                                  ptxas      multiplied
//   32 bits, unsigned /            10 + 9      9 + 5
//   32 bits, signed /              11 + 13    10 + 9
//   64 bits, operands fit in 32     0 + 22     9 + 11    checked
//   64 bits, operands do not        0 + 76     9 + 76    checked
//   64 bits, a hash                 0 + 70    35 + 15    64-bit reciprocal
//
// ptxas hoists a 32-bit reciprocal too, but corrects each quotient twice and
// allows for a zero divisor. It hoists nothing of a 64-bit division, which the
// back end narrows under a test unless it takes an operand for a hash. Each of
// our 64-bit forms loses on the other's operands, so the dividend has to tell.
//
// A multiplier that needs no correction would save a little more in the loop,
// but takes a division of twice the width to find.
//
//===----------------------------------------------------------------------===//

#include "gpuopt/Plan/DivisionPlanner.h"
#include "gpuopt/Analysis/LoopTags.h"
#include "gpuopt/Analysis/Refusal.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace gpuopt;
using namespace llvm::PatternMatch;

Value *DivisionPlan::divisor() const {
  return Divisions.front().Results.front()->getOperand(1);
}

static bool isSigned(const Instruction &I) {
  return is_contained({Instruction::SDiv, Instruction::SRem}, I.getOpcode());
}

/// The values that an operand has whenever \p I executes.
static ConstantRange rangeOf(const Instruction &I, unsigned Operand,
                             const LoopContext &Analyses) {
  Value *V = I.getOperand(Operand);
  ScalarEvolution &SE = Analyses.SE;
  const SCEV *S =
      SE.applyLoopGuards(SE.getSCEV(V), Analyses.LI.getLoopFor(I.getParent()));
  ConstantRange Range =
      isSigned(I) ? SE.getSignedRange(S) : SE.getUnsignedRange(S);
  if (isKnownNonNegative(V, SimplifyQuery(I.getDataLayout(), &Analyses.DT,
                                          /*AC=*/nullptr, &I)))
    return Range.intersectWith(ConstantRange::makeExactICmpRegion(
        ICmpInst::ICMP_SGE, APInt::getZero(Range.getBitWidth())));
  return Range;
}

/// Whether \p V is computed as hashes are, and so likely to fill 64 bits.
static bool looksLikeHash(Value *V) {
  const APInt *Factor = nullptr;
  return match(V, m_Xor(m_Value(), m_Value())) ||
         (match(V, m_Mul(m_Value(), m_APInt(Factor))) &&
          !Factor->isSignedIntN(32));
}

/// Whether \p V counts iterations, or is a part of such a count. It then
/// outgrows 32 bits only in a launch that has billions of them.
static bool looksLikeIndex(Value *V, ScalarEvolution &SE, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 12;
  if (const auto *Counter = dyn_cast<SCEVAddRecExpr>(SE.getSCEV(V)))
    return Counter->isAffine() && !SCEVExprContains(Counter, [](const SCEV *S) {
             const auto *C = dyn_cast<SCEVConstant>(S);
             return C && !C->getAPInt().isSignedIntN(32);
           });
  Value *X = nullptr;
  if (match(V, m_ZExtOrSExt(m_Value(X))))
    return looksLikeIndex(X, SE, Depth + 1);
  auto *Op = dyn_cast<BinaryOperator>(V);
  return Op && Depth < MaxDepth &&
         (Op->isIntDivRem() || match(Op, m_Shr(m_Value(), m_Value())) ||
          Op->getOpcode() == Instruction::Sub) &&
         looksLikeIndex(Op->getOperand(0), SE, Depth + 1);
}

/// A plan for \p I alone, ahead of \p Nest.
static Expected<DivisionPlan> planDivision(Instruction &I, const Loop &Nest,
                                           const LoopContext &Analyses) {
  BasicBlock *Preheader = Nest.getLoopPreheader();
  if (!Preheader)
    return refuse("NotCanonical", "the loop has no single entry", &I);

  ConstantRange Dividend = rangeOf(I, 0, Analyses),
                Divisor = rangeOf(I, 1, Analyses);
  auto Fits = [&](const ConstantRange &R) {
    return (isSigned(I) ? R.getMinSignedBits() : R.getActiveBits()) <= 32;
  };
  unsigned Bits = 32;
  bool Checked = false;
  if (!Fits(Dividend) || !Fits(Divisor)) {
    if (looksLikeHash(I.getOperand(0)))
      Bits = 64;
    else if (looksLikeIndex(I.getOperand(0), Analyses.SE))
      Checked = true;
    else
      return refuse("UnknownWidth",
                    "it is unclear whether a 64-bit dividend fits in 32 bits",
                    &I);
  }
  // The test passes only operands that are not negative.
  bool Signed = isSigned(I) && !Checked;
  return DivisionPlan{
      &Nest,
      Preheader->getTerminator(),
      Bits,
      Signed && !Divisor.isAllNonNegative(),
      {{{&I}, Signed && !Dividend.isAllNonNegative(), Checked}}};
}

/// Adds \p I to a division of the same operands that always comes before it.
static bool joinDivision(Instruction &I, const Loop &Nest,
                         std::vector<DivisionPlan> &Plans,
                         const DominatorTree &DT) {
  for (DivisionPlan &Plan : Plans)
    for (Division &D : Plan.Divisions)
      if (const Instruction *First = D.Results.front();
          Plan.Nest == &Nest && equal(First->operands(), I.operands()) &&
          isSigned(*First) == isSigned(I) && DT.dominates(First, &I)) {
        D.Results.push_back(&I);
        return true;
      }
  return false;
}

static void addPlan(DivisionPlan New, std::vector<DivisionPlan> &Plans) {
  auto Reciprocal = [](const DivisionPlan &P) {
    return std::tuple(P.Nest, P.divisor(), P.Bits, P.DivisorMayBeNegative);
  };
  auto Same = find_if(Plans, [&](const DivisionPlan &P) {
    return Reciprocal(P) == Reciprocal(New);
  });
  if (Same == Plans.end())
    Plans.push_back(std::move(New));
  else
    Same->Divisions.append(New.Divisions);
}

/// The outermost loop that repeats the division \p I by one variable, if any.
static const Loop *findNest(const Instruction &I, const LoopInfo &LI) {
  const Loop *L = LI.getLoopFor(I.getParent());
  if (!L || !I.isIntDivRem() || isa<Constant>(I.getOperand(1)) ||
      !(I.getType()->isIntegerTy(32) || I.getType()->isIntegerTy(64)) ||
      L->isLoopInvariant(I.getOperand(0)))
    return nullptr;
  const Loop *Nest = nullptr;
  for (; L && L->isLoopInvariant(I.getOperand(1)); L = L->getParentLoop())
    Nest = L;
  return Nest;
}

std::vector<DivisionPlan> gpuopt::planDivisions(const LoopContext &Analyses,
                                                RefusalHandler OnRefusal) {
  std::vector<DivisionPlan> Plans;
  for (DomTreeNode *Node : depth_first(Analyses.DT.getRootNode()))
    for (Instruction &I : *Node->getBlock()) {
      const Loop *Nest = findNest(I, Analyses.LI);
      if (!Nest ||
          errorToBool(
              checkNotOptedOut(*Analyses.LI.getLoopFor(I.getParent()))) ||
          joinDivision(I, *Nest, Plans, Analyses.DT))
        continue;
      if (Expected<DivisionPlan> Plan = planDivision(I, *Nest, Analyses))
        addPlan(std::move(*Plan), Plans);
      else
        OnRefusal(*Nest, Plan.takeError());
    }

  auto IsUnconditional = [&](const Division &D) {
    const BasicBlock *BB = D.Results.front()->getParent();
    const Loop &L = *Analyses.LI.getLoopFor(BB);
    return L.getLoopLatch() && alwaysExecutes(*BB, L, Analyses.DT);
  };
  erase_if(Plans, [&](const DivisionPlan &Plan) {
    if (any_of(Plan.Divisions, IsUnconditional))
      return false;
    OnRefusal(*Plan.Nest,
              refuse("Conditional",
                     "the division may be too rare to repay a reciprocal",
                     Plan.Divisions.front().Results.front()));
    return true;
  });
  return Plans;
}
