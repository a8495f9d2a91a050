//===- DivisionPlanner.h - Which divisions to multiply out ------*- C++ -*-===//

#ifndef GPUOPT_PLAN_DIVISIONPLANNER_H
#define GPUOPT_PLAN_DIVISIONPLANNER_H

#include "gpuopt/Plan/KernelPlanner.h"

namespace gpuopt {

/// The quotients and remainders of one dividend and one divisor.
struct Division {
  /// The first dominates the others.
  SmallVector<Instruction *, 2> Results;
  bool DividendMayBeNegative;
  /// Whether a test has to show that the operands fit the reciprocal's width.
  bool Checked;
};

/// Divisions that share the reciprocal of their divisor.
struct DivisionPlan {
  /// The outermost loop in which the divisor is invariant.
  const Loop *Nest;
  /// The end of its preheader.
  Instruction *Entry;
  /// The reciprocal's width: 32 or 64.
  unsigned Bits;
  bool DivisorMayBeNegative;
  SmallVector<Division, 2> Divisions;

  /// Read afresh, because it can be a result that another plan replaces.
  Value *divisor() const;
};

/// The divisions by a loop-invariant value that are faster as multiplications,
/// even if their loop runs only once.
std::vector<DivisionPlan> planDivisions(const LoopContext &Analyses,
                                        RefusalHandler OnRefusal);

} // namespace gpuopt

#endif // GPUOPT_PLAN_DIVISIONPLANNER_H
