//===- Profiler.h - Let launches take turns, and time them ------*- C++ -*-===//

#ifndef GPUOPT_RUNTIME_PROFILER_H
#define GPUOPT_RUNTIME_PROFILER_H

#include "gpuopt/Runtime/LoadedKernel.h"

namespace gpuopt::runtime {

/// Launches the next of the legal plans for this kind of launch, waits for it
/// and notes its time, which reaches the profile at exit. Returns false, having
/// launched nothing, once there are enough times or if none can be taken.
bool launchTimed(const LoadedKernel &K, const Request &R);

} // namespace gpuopt::runtime

#endif // GPUOPT_RUNTIME_PROFILER_H
