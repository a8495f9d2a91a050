//===- LoopTags.h - Which version of a loop this is -------------*- C++ -*-===//

#ifndef GPUOPT_ANALYSIS_LOOPTAGS_H
#define GPUOPT_ANALYSIS_LOOPTAGS_H

#include "gpuopt/LLVM.h"

namespace gpuopt {

/// Loop properties named "gpuopt.loop.*". They keep a later stage or a second
/// run off loops that are finished, and let tests see which version ran.
enum class LoopTag {
  /// The copy of a nest that runs when its guard holds.
  Fast,
  /// The untouched nest that runs when it does not.
  Fallback,
  Jam,
  Batch,
  Wide,
  Pipelined,
  Optimistic,
  /// Single iterations that bring an address to alignment.
  Peel,
  /// The original order, for a batch whose check failed; or the new start of
  /// merged threads that disagreed.
  Recovery,
  /// The original loop after batches, for what they leave.
  Remainder,
  /// The share of an outer loop that one layer of blocks runs.
  Spread,
};

bool hasTag(const Loop &L, LoopTag Tag);

/// The iterations of the source loop that one iteration of \p L runs.
unsigned jamFactorOf(const Loop &L);

/// Whether gpuopt is done with \p L, or must leave it as it is.
bool isFinished(const Loop &L);

/// Tags the loop whose backedge \p Latch takes.
void addTag(Instruction &Latch, LoopTag Tag, unsigned Factor = 0);

/// Keeps LLVM and ptxas from unrolling the loop whose backedge \p Latch takes.
void disableUnrolling(Instruction &Latch);

/// Refuses a loop that the source keeps from gpuopt, or one inside such a loop.
Error checkNotOptedOut(const Loop &L);

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_LOOPTAGS_H
