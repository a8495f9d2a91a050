//===- GridBound.h - Loops that grow with the grid --------------*- C++ -*-===//

#ifndef GPUOPT_ANALYSIS_GRIDBOUND_H
#define GPUOPT_ANALYSIS_GRIDBOUND_H

#include "gpuopt/Analysis/Accesses.h"

namespace gpuopt {

/// Whether each outermost loop runs long whenever many threads have work. It
/// does if its trip count is a large constant, or the very size that bounds the
/// threads, as in `if (i < n) for (j = 0; j < n; ++j)`. This guides the cost
/// model and proves nothing.
bool hasNoShortLoops(const LoopContext &Context);

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_GRIDBOUND_H
