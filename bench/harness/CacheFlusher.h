#ifndef GPUOPT_BENCH_HARNESS_CACHEFLUSHER_H
#define GPUOPT_BENCH_HARNESS_CACHEFLUSHER_H

#include "harness/Device.h"

namespace gpuopt::bench {

/// Evicts a kernel's data from the L2 cache.
class CacheFlusher {
public:
  CacheFlusher();

  void flush() const;

private:
  size_t Bytes;
  DeviceMemory Data;
  DeviceMemory Hash = allocate(sizeof(uint64_t));
};

} // namespace gpuopt::bench

#endif
