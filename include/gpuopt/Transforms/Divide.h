//===- Divide.h - Divide by multiplying with a reciprocal -------*- C++ -*-===//

#ifndef GPUOPT_TRANSFORMS_DIVIDE_H
#define GPUOPT_TRANSFORMS_DIVIDE_H

#include "gpuopt/Plan/DivisionPlanner.h"

namespace gpuopt {

/// Computes the divisor's reciprocal ahead of the nest, and replaces the plan's
/// divisions with multiplications by it. It may split blocks and updates no
/// analysis, but the function's other plans can still be applied.
void divideByReciprocal(const DivisionPlan &Plan);

} // namespace gpuopt

#endif // GPUOPT_TRANSFORMS_DIVIDE_H
