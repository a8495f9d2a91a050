//===- Spreading.h - Whether iterations may run side by side ----*- C++ -*-===//

#ifndef GPUOPT_ANALYSIS_SPREADING_H
#define GPUOPT_ANALYSIS_SPREADING_H

#include "gpuopt/Analysis/Guard.h"

namespace gpuopt {

/// A kernel that is one loop, whose iterations are independent if a guard
/// holds. The guard reads nothing that the kernel writes, so all the copies of
/// a thread get the same answer.
struct Spreading {
  std::unique_ptr<NestAccesses> Accesses;
  Guard Checks;
  /// The stores ahead of the loop, which one copy executes.
  SmallVector<Instruction *> Prologue = {};

  static Expected<Spreading> analyze(Function &Kernel,
                                     const LoopContext &Context);
};

/// What each iteration of \p L adds to \p Phi; null if it does anything else.
Value *counterStep(const PHINode &Phi, const Loop &L);

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_SPREADING_H
