//===- ThreadPattern.h - Addresses across a warp ----------------*- C++ -*-===//

#ifndef GPUOPT_ANALYSIS_THREADPATTERN_H
#define GPUOPT_ANALYSIS_THREADPATTERN_H

#include "gpuopt/Analysis/Accesses.h"

namespace gpuopt {

/// How an address differs between neighbouring threads, or blocks, along x.
/// It guides the cost model and proves nothing.
struct ThreadPattern {
  enum Kind { Uniform, Coalesced, Strided, Irregular };

  Kind Shape;
  /// The difference in bytes; null if irregular.
  const SCEV *Step;

  StringRef name() const;
};

ThreadPattern patternAcrossThreads(const Access &A, ScalarEvolution &SE);
ThreadPattern patternAcrossBlocks(const Access &A, ScalarEvolution &SE);

/// The step across threads, if it can be computed ahead of the loop of \p A.
const SCEV *threadStepOnEntry(const Access &A, const LoopContext &Context);

/// Whether a whole row or column of the grid uses the same addresses.
bool isSharedBetweenBlocks(const Access &A, ScalarEvolution &SE);

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_THREADPATTERN_H
