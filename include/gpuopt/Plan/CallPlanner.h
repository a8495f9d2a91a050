//===- CallPlanner.h - Which calls to inline --------------------*- C++ -*-===//

#ifndef GPUOPT_PLAN_CALLPLANNER_H
#define GPUOPT_PLAN_CALLPLANNER_H

#include "gpuopt/LLVM.h"

namespace gpuopt {

/// Refuses to inline \p Call if that is illegal, or if with everything that the
/// callee calls in turn the kernel would have more than \p MaxInstructions.
Error checkWorthInlining(llvm::CallBase &Call, unsigned MaxInstructions);

} // namespace gpuopt

#endif // GPUOPT_PLAN_CALLPLANNER_H
