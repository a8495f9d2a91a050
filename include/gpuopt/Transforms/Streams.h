//===- Streams.h - Addresses of affine accesses in a batch ------*- C++ -*-===//

#ifndef GPUOPT_TRANSFORMS_STREAMS_H
#define GPUOPT_TRANSFORMS_STREAMS_H

#include "gpuopt/Transforms/Tiers.h"
#include <map>

namespace gpuopt {

/// The addresses of an affine group within a tier: one pointer that advances
/// with each batch, and offsets from it.
class Stream {
public:
  Stream(const AccessGroup &G, const NestAccesses &Accesses, TieredLoop &Loops);

  /// The group's address, less its constant part, after \p Done iterations.
  /// This is what a wide tier needs aligned.
  Value *anchorAfter(Value *Done, IRBuilderBase &B) const;
  /// The anchor of the current batch of \p T, at its top.
  Value *track(const Tier &T) const;

  /// Where in a batch an access lies: whole run-time strides, then bytes.
  using Place = std::pair<int64_t, int64_t>;
  Place placeOf(const Access &A, unsigned Iteration) const;
  /// Emits the address of \p P in the batch whose anchor is \p Anchor.
  Value *address(Value *Anchor, Place P, IRBuilderBase &B);
  /// The first byte that a batch of \p Factor touches, and how many it spans.
  std::pair<Value *, Value *> span(Value *Anchor, unsigned Factor,
                                   IRBuilderBase &B);

private:
  const AccessGroup &G;
  TieredLoop &Loops;
  std::optional<int64_t> FixedStride;
  int64_t Bias;
  Value *Origin;
  Value *Stride;
  std::map<std::pair<Value *, int64_t>, Value *> Rows;
};

} // namespace gpuopt

#endif // GPUOPT_TRANSFORMS_STREAMS_H
