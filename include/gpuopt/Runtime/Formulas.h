//===- Formulas.h - Evaluate formulas for one launch ------------*- C++ -*-===//

#ifndef GPUOPT_RUNTIME_FORMULAS_H
#define GPUOPT_RUNTIME_FORMULAS_H

#include "gpuopt/Analysis/Formula.h"

namespace gpuopt::runtime {

struct Dim3 {
  uint32_t X, Y, Z;

  uint32_t &operator[](unsigned D) { return D == 0 ? X : D == 1 ? Y : Z; }
  uint32_t operator[](unsigned D) const { return D == 0 ? X : D == 1 ? Y : Z; }
  uint64_t volume() const { return uint64_t(X) * Y * Z; }
};

struct Shape {
  Dim3 Grid;
  Dim3 Block;
};

/// Both bounds are included.
struct Interval {
  int64_t Low;
  int64_t High;

  static constexpr Interval everything() { return {INT64_MIN, INT64_MAX}; }
  bool isBounded() const { return Low != INT64_MIN && High != INT64_MAX; }
};

class Evaluator {
public:
  Evaluator(const FormulaNode *Nodes, const Shape &Launch,
            void *const *Arguments)
      : Nodes(Nodes), Launch(Launch), Arguments(Arguments) {}

  Interval operator()(Formula F);

private:
  Interval compute(const FormulaNode &N) const;

  const FormulaNode *Nodes;
  const Shape &Launch;
  void *const *Arguments;
  unsigned Done = 0;
  Interval Values[MaxFormulaNodes];
};

} // namespace gpuopt::runtime

#endif // GPUOPT_RUNTIME_FORMULAS_H
