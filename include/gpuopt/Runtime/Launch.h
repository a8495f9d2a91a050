//===- Launch.h - What the user's host code calls ---------------*- C++ -*-===//
//
// Those that stand in for a function of the CUDA runtime receive it last. Known
// is null where the kernel is only a pointer, which a launch's never is.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_RUNTIME_LAUNCH_H
#define GPUOPT_RUNTIME_LAUNCH_H

#include "gpuopt/Runtime/LoadedKernel.h"

namespace gpuopt::runtime {

using LaunchFunction = int(const void *Stub, Dim3 Grid, Dim3 Block,
                           void **Arguments, size_t SharedBytes, Handle Stream);

using ProfilerFunction = bool(const LoadedKernel &, const Request &);

extern "C" {
extern ProfilerFunction *GpuoptProfiler;
int gpuoptLaunch(const void *Stub, Dim3 Grid, Dim3 Block, void **Arguments,
                 size_t SharedBytes, Handle Stream, Slot *Known,
                 LaunchFunction *Original);
int gpuoptLaunchPerThread(const void *Stub, Dim3 Grid, Dim3 Block,
                          void **Arguments, size_t SharedBytes, Handle Stream,
                          Slot *Known, LaunchFunction *Original);
int gpuoptSetCacheConfig(const void *Stub, int Config, Slot *Known,
                         int (*Original)(const void *, int));
/// Precedes any other call that loads a kernel, unless its \p FirstArgument,
/// which is the kernel or the place for a result, is null.
void gpuoptPreload(const void *Stub, const void *FirstArgument, Slot *Known);
}

} // namespace gpuopt::runtime

#endif // GPUOPT_RUNTIME_LAUNCH_H
