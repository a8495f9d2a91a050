//===- ArrayPlanner.h - Which private arrays become registers ---*- C++ -*-===//

#ifndef GPUOPT_PLAN_ARRAYPLANNER_H
#define GPUOPT_PLAN_ARRAYPLANNER_H

#include "gpuopt/Analysis/PrivateArrays.h"

namespace gpuopt {

/// The loops of \p Kernel to unroll completely, so that its private arrays, or
/// at least what an outer loop rereads of them, end up in registers.
SmallVector<Loop *> planPrivateArrays(
    Function &Kernel, const LoopContext &Context,
    llvm::function_ref<void(const Instruction &, Error)> OnRefusal);

} // namespace gpuopt

#endif // GPUOPT_PLAN_ARRAYPLANNER_H
