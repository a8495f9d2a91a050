//===- Subnormals.cpp - Where subnormal inputs do not matter --------------===//

#include "gpuopt/Analysis/Subnormals.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace gpuopt;
using namespace llvm::PatternMatch;

namespace {
/// What a value is known to be, unless it is a NaN; stronger further down.
enum class Floor { Unknown, Zero, Normal };
} // namespace

static Floor floorOf(Value *V, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 6;
  auto Sum = [&](Floor First, Value *Addend) {
    Floor Second = floorOf(Addend, Depth + 1);
    return std::min(First, Second) == Floor::Unknown ? Floor::Unknown
                                                     : std::max(First, Second);
  };
  Value *X = nullptr, *Y = nullptr;
  if (const APFloat *C = nullptr; match(V, m_APFloat(C)))
    return C->isNegative() ? Floor::Unknown
           : C->isNormal() ? Floor::Normal
                           : Floor::Zero;
  if (Depth == MaxDepth)
    return Floor::Unknown;
  if (match(V, m_CombineOr(m_FMul(m_Value(X), m_Deferred(X)),
                           m_Intrinsic<Intrinsic::nvvm_mul_rn_f>(
                               m_Value(X), m_Deferred(X)))))
    return Floor::Zero;
  if (match(V, m_CombineOr(m_FAdd(m_Value(X), m_Value(Y)),
                           m_Intrinsic<Intrinsic::nvvm_add_rn_f>(m_Value(X),
                                                                 m_Value(Y)))))
    return Sum(floorOf(X, Depth + 1), Y);
  if (match(V,
            m_Intrinsic<Intrinsic::fma>(m_Value(X), m_Deferred(X), m_Value(Y))))
    return Sum(Floor::Zero, Y);
  return Floor::Unknown;
}

SmallVector<Instruction *> gpuopt::findFlushableRoots(const Loop &L) {
  SmallVector<Instruction *> Roots;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB) {
      Value *X = nullptr;
      if (!match(&I, m_Intrinsic<Intrinsic::nvvm_rsqrt_approx_f>(m_Value(X))))
        continue;
      if (floorOf(X) == Floor::Normal)
        Roots.push_back(&I);
    }
  return Roots;
}
