//===- LinearForm.cpp - Values as functions of iterations -----------------===//

#include "gpuopt/Analysis/LinearForm.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"

using namespace llvm;
using namespace gpuopt;

const SCEV *LinearForm::strideIn(const Loop *L) const {
  for (auto [Owner, Stride] : Strides)
    if (Owner == L)
      return Stride;
  return nullptr;
}

LinearForm LinearForm::plus(const LinearForm &Other,
                            ScalarEvolution &SE) const {
  LinearForm Sum = *this;
  Sum.Start = SE.getAddExpr(Start, Other.Start);
  if (Other.Spread)
    Sum.Spread = Spread ? SE.getAddExpr(Spread, Other.Spread) : Other.Spread;
  for (const Term &T : Other.Strides) {
    auto *Same =
        find_if(Sum.Strides, [&](const Term &S) { return S.first == T.first; });
    if (Same == Sum.Strides.end())
      Sum.Strides.push_back(T);
    else
      Same->second = SE.getAddExpr(Same->second, T.second);
  }
  erase_if(Sum.Strides, [](const Term &T) { return T.second->isZero(); });
  sort(Sum.Strides, [](const Term &A, const Term &B) {
    return A.first->getLoopDepth() < B.first->getLoopDepth();
  });
  return Sum;
}

/// Multiplies term by term, so that equal sums have equal expressions.
static const SCEV *distribute(const SCEV *A, const SCEV *B,
                              ScalarEvolution &SE) {
  constexpr unsigned MaxDistributedSize = 24;
  if (!isa<SCEVAddExpr>(A))
    std::swap(A, B);
  if (!isa<SCEVAddExpr>(A) ||
      A->getExpressionSize() + B->getExpressionSize() > MaxDistributedSize)
    return SE.getMulExpr(A, B);
  SmallVector<const SCEV *> Terms;
  for (const SCEV *Term : A->operands())
    Terms.push_back(distribute(Term, B, SE));
  return SE.getAddExpr(Terms);
}

LinearForm LinearForm::times(const SCEV *Factor, ScalarEvolution &SE) const {
  LinearForm Product(distribute(Start, Factor, SE));
  for (auto [Owner, Stride] : Strides)
    if (const SCEV *Scaled = distribute(Stride, Factor, SE); !Scaled->isZero())
      Product.Strides.emplace_back(Owner, Scaled);
  if (!Spread)
    return Product;

  Product.Spread = SE.getMulExpr(Spread, Factor);
  if (constantOf(Factor).value_or(0) < 0) {
    Product.Start = SE.getAddExpr(Product.Start, Product.Spread);
    Product.Spread = SE.getNegativeSCEV(Product.Spread);
  }
  return Product;
}

LinearForm LinearForm::minus(const LinearForm &Other,
                             ScalarEvolution &SE) const {
  return plus(Other.times(SE.getMinusOne(Start->getType()), SE), SE);
}

void LinearForm::print(raw_ostream &OS) const {
  OS << *Start;
  for (auto [Owner, Stride] : Strides)
    OS << " + " << *Stride << " * i" << Owner->getLoopDepth();
  if (Spread)
    OS << " + [0, " << *Spread << ']';
}

void Assumptions::add(const Assumptions &Other) {
  for (const Bound &B : Other.Bounds)
    if (!is_contained(Bounds, B))
      Bounds.push_back(B);
  for (LoadInst *Load : Other.StableLoads)
    if (!is_contained(StableLoads, Load))
      StableLoads.push_back(Load);
}

bool gpuopt::hasLeaf(const SCEV *S, function_ref<bool(Value *)> Matches) {
  return SCEVExprContains(S, [&](const SCEV *Part) {
    const auto *Leaf = dyn_cast<SCEVUnknown>(Part);
    return Leaf && Matches(Leaf->getValue());
  });
}

std::optional<int64_t> gpuopt::constantOf(const SCEV *S) {
  if (const auto *C = dyn_cast<SCEVConstant>(S))
    return C->getAPInt().getSExtValue();
  return std::nullopt;
}

int64_t gpuopt::constantPart(const SCEV *S) {
  return constantOf(isa<SCEVAddExpr>(S) ? S->operands().front() : S)
      .value_or(0);
}
