//===- LinearForm.h - Values as functions of iterations ---------*- C++ -*-===//

#ifndef GPUOPT_ANALYSIS_LINEARFORM_H
#define GPUOPT_ANALYSIS_LINEARFORM_H

#include "gpuopt/LLVM.h"

namespace gpuopt {

/// Start + sum(Stride * iteration of its loop) + something in [0, Spread], in
/// 64-bit arithmetic. Start and the strides do not change within the nest.
struct LinearForm {
  using Term = std::pair<const Loop *, const SCEV *>;

  const SCEV *Start = nullptr;
  /// The strides that are not zero, outermost loop first.
  SmallVector<Term, 2> Strides;
  /// Null if the value is known exactly.
  const SCEV *Spread = nullptr;

  LinearForm() = default;
  explicit LinearForm(const SCEV *Start) : Start(Start) {}

  bool isInvariant() const { return Strides.empty() && !Spread; }
  /// Null if the value does not change with \p L.
  const SCEV *strideIn(const Loop *L) const;

  LinearForm plus(const LinearForm &Other, ScalarEvolution &SE) const;
  /// With a spread, a \p Factor that is not constant must not be negative.
  LinearForm times(const SCEV *Factor, ScalarEvolution &SE) const;
  LinearForm minus(const LinearForm &Other, ScalarEvolution &SE) const;

  bool operator==(const LinearForm &Other) const {
    return Start == Other.Start && Strides == Other.Strides &&
           Spread == Other.Spread;
  }
  void print(raw_ostream &OS) const;
};

/// The claim that Form stays in [Min, Max] throughout the nest.
struct Bound {
  LinearForm Form;
  int64_t Min;
  int64_t Max;

  bool operator==(const Bound &Other) const {
    return Form == Other.Form && Min == Other.Min && Max == Other.Max;
  }
};

/// What must be true at run time for a form to describe its value.
struct Assumptions {
  SmallVector<Bound, 0> Bounds;
  /// Loads that were taken to give the same value in every iteration.
  SmallVector<LoadInst *, 0> StableLoads;

  void add(const Assumptions &Other);
};

/// Whether \p S is computed from a value for which \p Matches holds.
bool hasLeaf(const SCEV *S, llvm::function_ref<bool(Value *)> Matches);

/// The value of \p S, if it is a constant.
std::optional<int64_t> constantOf(const SCEV *S);

/// The constant addend of \p S; zero if it has none.
int64_t constantPart(const SCEV *S);

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_LINEARFORM_H
