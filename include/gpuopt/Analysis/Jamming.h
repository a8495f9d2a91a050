//===- Jamming.h - Whether inner loops may run as one -----------*- C++ -*-===//

#ifndef GPUOPT_ANALYSIS_JAMMING_H
#define GPUOPT_ANALYSIS_JAMMING_H

#include "gpuopt/Analysis/Guard.h"

namespace gpuopt {

/// An outer loop whose inner loop only reads, and depends on nothing that
/// earlier outer iterations compute. The inner loops of several iterations can
/// then run first, as one loop, with no store changing its place.
struct Jamming {
  std::unique_ptr<NestAccesses> Accesses;
  Guard Checks;
  Loop *Inner;
  /// The branch that may skip the inner loop, if there is one.
  Instruction *Entry = nullptr;

  /// What the inner loop uses of the outer loop's values.
  SmallVector<Value *> findInputs() const;

  /// Whether the inner trip count changes with the outer loop.
  bool isTriangular() const;

  static Expected<Jamming> analyze(Loop &Outer, const LoopContext &Context);
};

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_JAMMING_H
