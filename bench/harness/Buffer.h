#ifndef GPUOPT_BENCH_HARNESS_BUFFER_H
#define GPUOPT_BENCH_HARNESS_BUFFER_H

#include "harness/Device.h"

namespace gpuopt::bench {

/// Device memory whose initial contents can be restored.
class Buffer {
public:
  explicit Buffer(BufferSpec Description);

  const BufferSpec &spec() const { return Spec; }
  void *element(size_t Index) const;
  void reset() const;
  /// Adds the contents, and the bytes just past them, to the hash at Sum.
  void addToHash(void *Sum) const;

private:
  BufferSpec Spec;
  size_t Bytes;
  uint64_t Seed;
  DeviceMemory Memory;
};

} // namespace gpuopt::bench

#endif
