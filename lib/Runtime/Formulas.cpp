//===- Formulas.cpp - Evaluate formulas for one launch --------------------===//

#include "gpuopt/Runtime/Formulas.h"
#include <algorithm>
#include <cstring>

using namespace gpuopt::runtime;
using gpuopt::Formula;
using gpuopt::FormulaNode;

template <typename T> static int64_t read(const char *Address) {
  T Value;
  std::memcpy(&Value, Address, sizeof(Value));
  return Value;
}

static Interval wrap(Interval I, unsigned Bits, bool Signed) {
  if (Bits == 64)
    return Signed || I.Low >= 0 ? I : Interval::everything();
  int64_t Min = Signed ? -(int64_t(1) << (Bits - 1)) : 0;
  Interval Range = {Min, Min + static_cast<int64_t>((uint64_t(1) << Bits) - 1)};
  uint64_t Width = static_cast<uint64_t>(I.High) - I.Low;
  uint64_t Mask = Range.High - Range.Low;
  uint64_t Start = (static_cast<uint64_t>(I.Low) - Min) & Mask;
  if (Width > Mask - Start)
    return Range;
  return {static_cast<int64_t>(Min + Start),
          static_cast<int64_t>(Min + Start + Width)};
}

/// For an operation that is monotonic in each operand.
template <typename OperationT>
static Interval overCorners(Interval A, Interval B, OperationT Overflows) {
  Interval Result = {INT64_MAX, INT64_MIN};
  for (int64_t X : {A.Low, A.High})
    for (int64_t Y : {B.Low, B.High}) {
      int64_t Corner = 0;
      if (Overflows(X, Y, Corner))
        return Interval::everything();
      Result = {std::min(Result.Low, Corner), std::max(Result.High, Corner)};
    }
  return Result;
}

Interval Evaluator::compute(const FormulaNode &N) const {
  auto Exactly = [](int64_t Value) { return Interval{Value, Value}; };
  switch (N.Op) {
  case FormulaNode::Constant:
    return Exactly(N.Value);
  case FormulaNode::Parameter: {
    const char *Address =
        static_cast<const char *>(Arguments[N.First]) + N.Value;
    return N.Bits == 64   ? Exactly(read<int64_t>(Address))
           : N.Bits == 32 ? Exactly(read<int32_t>(Address))
           : N.Bits == 16 ? Exactly(read<int16_t>(Address))
           : N.Bits == 8  ? Exactly(read<int8_t>(Address))
                          : Interval::everything();
  }
  case FormulaNode::GridExtent:
    return Exactly(Launch.Grid[N.First]);
  case FormulaNode::BlockExtent:
    return Exactly(Launch.Block[N.First]);
  case FormulaNode::Unknown:
    return Interval::everything();
  default:
    break;
  }

  Interval A = Values[N.First], B = Values[N.Second];
  switch (N.Op) {
  case FormulaNode::Signed:
  case FormulaNode::Unsigned:
    return wrap(A, N.Bits, N.Op == FormulaNode::Signed);
  case FormulaNode::Between:
    return {std::min(A.Low, B.Low), std::max(A.High, B.High)};
  case FormulaNode::Add:
    if (__builtin_add_overflow(A.Low, B.Low, &A.Low) ||
        __builtin_add_overflow(A.High, B.High, &A.High))
      return Interval::everything();
    return A;
  case FormulaNode::Multiply:
    return overCorners(A, B, [](int64_t X, int64_t Y, int64_t &Product) {
      return __builtin_mul_overflow(X, Y, &Product);
    });
  case FormulaNode::Divide:
    // What is not bounded may be an unsigned number that does not fit.
    if (B.Low <= 0 || !A.isBounded())
      return Interval::everything();
    return overCorners(A, B, [](int64_t X, int64_t Y, int64_t &Quotient) {
      Quotient = X / Y;
      return false;
    });
  default:
    if (!A.isBounded() || !B.isBounded())
      return Interval::everything();
    if (N.Op == FormulaNode::Min)
      return {std::min(A.Low, B.Low), std::min(A.High, B.High)};
    return {std::max(A.Low, B.Low), std::max(A.High, B.High)};
  }
}

Interval Evaluator::operator()(Formula F) {
  for (; Done <= F; ++Done)
    Values[Done] = compute(Nodes[Done]);
  return Values[F];
}
