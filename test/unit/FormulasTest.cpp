//===- FormulasTest.cpp - The interval evaluator --------------------------===//

#include "DescriptorBuilder.h"
#include "gtest/gtest.h"

using namespace gpuopt;
using namespace gpuopt::runtime;

using Bounds = std::pair<int64_t, int64_t>;
constexpr Bounds Anything = {INT64_MIN, INT64_MAX};

namespace {
struct Formulas : testing::Test, test::DescriptorBuilder {
  Bounds evaluate(Formula F) {
    Interval I = Evaluator(Nodes.data(), Launch, Arguments.data())(F);
    return {I.Low, I.High};
  }
  Bounds apply(FormulaNode::Operation Op, Bounds A, Bounds B = {},
               uint16_t Bits = 0) {
    return evaluate(
        node(Op, between(A.first, A.second), between(B.first, B.second), Bits));
  }

  Shape Launch = {{2, 3, 4}, {5, 6, 7}};
  std::vector<void *> Arguments;
};
} // namespace

/// Each part of [-Limit, Limit].
static std::vector<Bounds> smallIntervals(int Limit) {
  std::vector<Bounds> All;
  for (int Low = -Limit; Low <= Limit; ++Low)
    for (int High = Low; High <= Limit; ++High)
      All.emplace_back(Low, High);
  return All;
}

template <typename FunctionT>
static Bounds hullOf(Bounds A, Bounds B, FunctionT Function) {
  Bounds Hull = {INT64_MAX, INT64_MIN};
  for (int64_t X = A.first; X <= A.second; ++X)
    for (int64_t Y = B.first; Y <= B.second; ++Y)
      Hull = {std::min(Hull.first, Function(X, Y)),
              std::max(Hull.second, Function(X, Y))};
  return Hull;
}

TEST_F(Formulas, ReadTheShape) {
  EXPECT_EQ(evaluate(UnknownFormula), Anything);
  for (int D : {0, 1, 2}) {
    EXPECT_EQ(evaluate(node(FormulaNode::GridExtent, D)), Bounds(2 + D, 2 + D));
    EXPECT_EQ(evaluate(node(FormulaNode::BlockExtent, D)),
              Bounds(5 + D, 5 + D));
  }
}

TEST_F(Formulas, ReadSignedFieldsOfArguments) {
  struct {
    int64_t Long = -(int64_t(1) << 40);
    int32_t Int = -70000;
    int16_t Short = -300;
    int8_t Byte = -3;
  } Fields;
  Arguments = {nullptr, &Fields};
  EXPECT_EQ(evaluate(parameter(1, 64, 0)), Bounds(Fields.Long, Fields.Long));
  EXPECT_EQ(evaluate(parameter(1, 32, 8)), Bounds(-70000, -70000));
  EXPECT_EQ(evaluate(parameter(1, 16, 12)), Bounds(-300, -300));
  EXPECT_EQ(evaluate(parameter(1, 8, 14)), Bounds(-3, -3));
  EXPECT_EQ(evaluate(parameter(1, 24, 0)), Anything);
}

TEST_F(Formulas, ArithmeticGivesTheExactHull) {
  using Operation =
      std::pair<FormulaNode::Operation, int64_t (*)(int64_t, int64_t)>;
  const Operation Operations[] = {
      {FormulaNode::Add, [](int64_t X, int64_t Y) { return X + Y; }},
      {FormulaNode::Multiply, [](int64_t X, int64_t Y) { return X * Y; }},
      {FormulaNode::Divide, [](int64_t X, int64_t Y) { return X / Y; }},
      {FormulaNode::Min, [](int64_t X, int64_t Y) { return std::min(X, Y); }},
      {FormulaNode::Max, [](int64_t X, int64_t Y) { return std::max(X, Y); }}};
  for (auto [Op, Function] : Operations)
    for (Bounds A : smallIntervals(5))
      for (Bounds B : smallIntervals(3)) {
        Nodes.resize(1);
        bool Unknown = Op == FormulaNode::Divide && B.first <= 0;
        ASSERT_EQ(apply(Op, A, B), Unknown ? Anything : hullOf(A, B, Function))
            << "operation " << Op;
      }
}

TEST_F(Formulas, WrappingGivesTheExactHull) {
  for (int Offset : {0, 4})
    for (Bounds A : smallIntervals(20)) {
      Nodes.resize(1);
      ASSERT_EQ(
          apply(Offset ? FormulaNode::Signed : FormulaNode::Unsigned, A, {}, 3),
          hullOf(A, {}, [&](int64_t X, int64_t) {
            return ((X + Offset) & 7) - Offset;
          }));
    }
}

TEST_F(Formulas, WrapWideValues) {
  EXPECT_EQ(apply(FormulaNode::Unsigned, Anything, {}, 32),
            Bounds(0, UINT32_MAX));
  EXPECT_EQ(apply(FormulaNode::Signed, {0, 1LL << 31}, {}, 32),
            Bounds(INT32_MIN, INT32_MAX));
  EXPECT_EQ(apply(FormulaNode::Signed, {-1, 1}, {}, 64), Bounds(-1, 1));
  EXPECT_EQ(apply(FormulaNode::Unsigned, {0, 1}, {}, 64), Bounds(0, 1));
  EXPECT_EQ(apply(FormulaNode::Unsigned, {-1, 1}, {}, 64), Anything);
}

TEST_F(Formulas, GiveUpOnOverflow) {
  EXPECT_EQ(apply(FormulaNode::Add, {0, INT64_MAX - 1}, {0, 2}), Anything);
  EXPECT_EQ(apply(FormulaNode::Add, {INT64_MIN + 1, 0}, {-2, 0}), Anything);
  EXPECT_EQ(apply(FormulaNode::Multiply, {0, 1LL << 32}, {0, 1LL << 31}),
            Anything);
}

TEST_F(Formulas, WhatIsUnknownStaysSo) {
  for (auto Op : {FormulaNode::Between, FormulaNode::Add, FormulaNode::Multiply,
                  FormulaNode::Divide, FormulaNode::Min, FormulaNode::Max})
    EXPECT_EQ(apply(Op, Anything, {2, 2}), Anything) << "operation " << Op;
}
