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

  /// The group's address in the iteration that is next where \p B stands, less
  /// its constant part. This is what a wide tier needs aligned.
  Value *anchor(IRBuilderBase &B) const;
  /// \p Anchor, \p Iterations later.
  Value *advance(Value *Anchor, unsigned Iterations, IRBuilderBase &B) const;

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
  std::optional<int64_t> FixedStride;
  int64_t Bias;
  Value *Stride;
  llvm::AllocaInst *Cursor;
  std::map<std::pair<Value *, int64_t>, Value *> Rows;
};

} // namespace gpuopt

#endif // GPUOPT_TRANSFORMS_STREAMS_H
