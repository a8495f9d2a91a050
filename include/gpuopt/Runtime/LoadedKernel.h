//===- LoadedKernel.h - A kernel in one context -----------------*- C++ -*-===//

#ifndef GPUOPT_RUNTIME_LOADEDKERNEL_H
#define GPUOPT_RUNTIME_LOADEDKERNEL_H

#include "gpuopt/Runtime/Chooser.h"
#include "gpuopt/Runtime/Driver.h"
#include <atomic>

namespace gpuopt::runtime {

/// The arguments of cudaLaunchKernel.
struct Request {
  const void *Stub;
  Shape Launch;
  void **Arguments;
  size_t SharedBytes;
  Handle Stream;
};

struct LoadedKernel;

/// Each kernel has one in each object that launches it. Entries are never
/// changed or freed, so that launches need no lock.
using Slot = std::atomic<const LoadedKernel *>;

struct LoadedKernel {
  const LoadedKernel *Next;
  /// Unlike a context's handle, this is not used again after a reset.
  unsigned long long Context;
  const char *Name;
  Handle Original;
  /// Missing if the kernel has no variants.
  std::optional<Descriptor> Described;
  Handle *Variants;
  int MaxBlockThreads;
  int SMs;

  /// Whether there are variants, and CUDA would not reject the launch's shape.
  bool accepts(const Request &R) const;
  /// Launches \p C, or without one the original. This goes through the driver,
  /// so that a failure leaves no last error.
  bool launch(Choice *C, const Request &R) const;

  /// The entry for the current context, which the first call loads together
  /// with the variants; null on failure.
  static const LoadedKernel *find(Slot &Known, const void *Stub);
};

} // namespace gpuopt::runtime

#endif // GPUOPT_RUNTIME_LOADEDKERNEL_H
