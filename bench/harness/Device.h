// The harness's own work on the GPU. All of it goes to the default stream.

#ifndef GPUOPT_BENCH_HARNESS_DEVICE_H
#define GPUOPT_BENCH_HARNESS_DEVICE_H

#include "harness/Benchmark.h"

#include <cstdint>
#include <cuda_runtime_api.h>
#include <memory>
#include <stdexcept>

namespace gpuopt::bench {

inline void check(cudaError_t Status) {
  if (Status != cudaSuccess)
    throw std::runtime_error(cudaGetErrorString(Status));
}

using DeviceMemory = std::unique_ptr<void, decltype(&cudaFree)>;

inline DeviceMemory allocate(size_t Bytes) {
  void *Address = nullptr;
  check(cudaMalloc(&Address, Bytes));
  return {Address, cudaFree};
}

using Event = std::unique_ptr<CUevent_st, decltype(&cudaEventDestroy)>;

inline Event createEvent() {
  cudaEvent_t Handle = nullptr;
  check(cudaEventCreate(&Handle));
  return {Handle, cudaEventDestroy};
}

/// Fills memory with values that depend only on Seed and their position.
void fillRandom(void *Address, size_t Bytes, Scalar Kind, Range Values,
                uint64_t Seed);

/// Adds a hash of Bytes (a multiple of 8) to the device word at Sum.
void addHash(const void *Address, size_t Bytes, uint64_t Seed, void *Sum);

/// Keeps the stream busy for a fraction of a millisecond.
void stallStream();

} // namespace gpuopt::bench

#endif
