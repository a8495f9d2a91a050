//===- Unroll.h - Unroll a loop into reordered batches ----------*- C++ -*-===//

#ifndef GPUOPT_TRANSFORMS_UNROLL_H
#define GPUOPT_TRANSFORMS_UNROLL_H

#include "gpuopt/Analysis/Batching.h"
#include "gpuopt/Plan/LoopPlan.h"

namespace gpuopt {

/// Runs the iterations of an innermost loop in the tiers of \p Plan, under
/// \p Checks. Leaves stack slots for mem2reg.
void unrollInBatches(const Batching &Freedom, const Guard &Checks,
                     const LoopPlan &Plan);

} // namespace gpuopt

#endif // GPUOPT_TRANSFORMS_UNROLL_H
