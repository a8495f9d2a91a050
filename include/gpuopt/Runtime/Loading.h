//===- Loading.h - Load variants when CUDA loads their kernel ---*- C++ -*-===//
//
// Loading a function may wait for the device. So variants load only where the
// program is about to load their kernel, and later stay as they are. Call
// loadKernel only ahead of a call of CUDA that loads the kernel.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_RUNTIME_LOADING_H
#define GPUOPT_RUNTIME_LOADING_H

#include "gpuopt/Runtime/LoadedKernel.h"

namespace gpuopt::runtime {

/// The entry for the context in which CUDA will use \p Stub on \p Stream; null
/// if that is not the current one, or on failure. Each object has a slot for
/// each kernel that it names, and passes null for any other.
const LoadedKernel *loadKernel(const void *Stub, Slot *Known,
                               Handle Stream = nullptr);

/// Whether \p K's context is the current one, unless that has been reset.
bool isCurrent(const LoadedKernel &K);

} // namespace gpuopt::runtime

#endif // GPUOPT_RUNTIME_LOADING_H
