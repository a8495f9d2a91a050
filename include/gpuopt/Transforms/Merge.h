//===- Merge.h - Run several threads as one ---------------------*- C++ -*-===//
//
//   if (i < n)                     if (i0 < n && i1 < n) {
//     for (k = 0; k < m; ++k)        for (k = 0; k < m; ++k) {
//       s += a[i][k] * b[k];   =>      t = b[k];
//                                      s0 += a[i0][k] * t; s1 += a[i1][k] * t;
//
// The lanes run in lock step, so their loads are in flight together, and what
// they have in common is done once. A lane that is past the grid's end, or that
// a filter sends home, repeats another lane: in lock step, the two load and
// store the very same values. Where lanes part, each has a predicate.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_TRANSFORMS_MERGE_H
#define GPUOPT_TRANSFORMS_MERGE_H

#include "gpuopt/Analysis/Merging.h"

namespace gpuopt {

/// Makes each thread of \p Variant do the work of \p Lanes. Its first extra
/// parameter is the original grid's extent along the merged dimension.
void merge(Function &Variant, const Merging &M, unsigned Lanes);

} // namespace gpuopt

#endif // GPUOPT_TRANSFORMS_MERGE_H
