//===- Spread.h - Share a loop out among blocks -----------------*- C++ -*-===//
//
//   prologue;                    if (blockIdx.z == 0) prologue;
//   for (j = 0; j < n; ++j)  =>  if (the iterations are independent)
//     body(j);                     for (j = blockIdx.z; j < n; j += gridDim.z)
//                                    body(j);
//                                else if (blockIdx.z == 0)
//                                  the untouched loop
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_TRANSFORMS_SPREAD_H
#define GPUOPT_TRANSFORMS_SPREAD_H

#include "gpuopt/Analysis/Spreading.h"

namespace gpuopt {

/// The result does the work of a grid with one layer along z, on any number.
void spread(const Spreading &S);

} // namespace gpuopt

#endif // GPUOPT_TRANSFORMS_SPREAD_H
