//===- Launch.h - What the user's host code calls ---------------*- C++ -*-===//
//
// Each stands in for a function of the CUDA runtime, which it receives last.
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
int gpuoptGetAttributes(void *Attributes, const void *Stub, Slot *Known,
                        int (*Original)(void *, const void *));
int gpuoptSetAttribute(const void *Stub, int Attribute, int Value, Slot *Known,
                       int (*Original)(const void *, int, int));
}

} // namespace gpuopt::runtime

#endif // GPUOPT_RUNTIME_LAUNCH_H
