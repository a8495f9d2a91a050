//===- LoadedKernel.h - A kernel in one context -----------------*- C++ -*-===//

#ifndef GPUOPT_RUNTIME_LOADEDKERNEL_H
#define GPUOPT_RUNTIME_LOADEDKERNEL_H

#include "gpuopt/Runtime/Chooser.h"
#include "gpuopt/Runtime/ModuleIndex.h"

namespace gpuopt::runtime {

/// The arguments of cudaLaunchKernel.
struct Request {
  const void *Stub;
  Shape Launch;
  void **Arguments;
  size_t SharedBytes;
  Handle Stream;
};

struct LoadedKernel {
  const LoadedKernel *Next;
  ContextId Context;
  Handle ContextHandle;
  const char *Name;
  Handle Original;
  /// Missing if the kernel has no variants.
  std::optional<Descriptor> Described;
  /// Null for those that are not loaded.
  Handle *Variants;
  int MaxBlockThreads;
  int SMs;

  /// Whether there are variants, and CUDA would not reject the launch's shape.
  bool accepts(const Request &R) const;
  /// Launches \p C, or without one the original. This goes through the driver,
  /// so that a failure leaves no last error.
  bool launch(Choice *C, const Request &R) const;
  /// Gives the variants a cache configuration. Unlike an attribute, it cannot
  /// be read from the original at a launch.
  void setCacheConfig(int Config) const;
};

} // namespace gpuopt::runtime

#endif // GPUOPT_RUNTIME_LOADEDKERNEL_H
