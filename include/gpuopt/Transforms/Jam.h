//===- Jam.h - Unroll an outer loop and fuse its inner ones -----*- C++ -*-===//
//
//   for (j = 0; j < m; ++j) {        for (j = 0; j + 2 <= m; j += 2) {
//     s = 0;                           s0 = s1 = 0;
//     for (i = 0; i < n; ++i)          for (i = 0; i < n; ++i) {
//       s += a[i] * b[i][j];    =>       s0 += a[i] * b[i][j];
//     y[j] = s;                          s1 += a[i] * b[i][j + 1];
//   }                                  }
//                                      y[j] = s0; y[j + 1] = s1;
//                                    }
//
// Each sum keeps its order. In a triangular nest the fused loop runs what the
// inner loops have in common, and each then finishes on its own.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_TRANSFORMS_JAM_H
#define GPUOPT_TRANSFORMS_JAM_H

#include "gpuopt/Analysis/Jamming.h"

namespace gpuopt {

void unrollAndJam(const Jamming &J, unsigned Factor);

} // namespace gpuopt

#endif // GPUOPT_TRANSFORMS_JAM_H
