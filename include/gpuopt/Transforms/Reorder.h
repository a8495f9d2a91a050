//===- Reorder.h - Loads first and stores last in a batch -------*- C++ -*-===//
//
//   t0 = x[j];     y[j] = y[j - 1] + t0;       t0 = x[j]; t1 = x[j + 1];
//   t1 = x[j + 1]; y[j + 1] = y[j] + t1;  =>   s0 = y[j - 1] + t0;
//                                              s1 = s0 + t1;
//                                              y[j] = s0; y[j + 1] = s1;
//
// ptxas knows nothing of aliasing, so loads overlap only if they stand above
// the stores. Neighbours that are marked as aligned are then merged by the
// back end's load-store vectoriser.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_TRANSFORMS_REORDER_H
#define GPUOPT_TRANSFORMS_REORDER_H

#include "gpuopt/Transforms/Streams.h"

namespace gpuopt {

/// How the accesses of one affine group are arranged in one tier.
struct StreamStyle {
  /// Unconditional loads go to the top of the batch, each cell once, and the
  /// group's own stores are forwarded.
  bool LoadsEarly = false;
  /// The tier is entered only with the stream's anchor aligned.
  bool Aligned = false;
  /// Stores may wait for their neighbours.
  bool MergeStores = false;
  /// A batch issues the loads of the next one.
  bool Pipelined = false;
};

/// Arranges the accesses of \p G in \p T. \p Anchor is the stream's, at the top
/// of the batch.
void reorder(const AccessGroup &G, Stream &S, Value *Anchor, const Tier &T,
             TieredLoop &Loops, StreamStyle Style);

} // namespace gpuopt

#endif // GPUOPT_TRANSFORMS_REORDER_H
