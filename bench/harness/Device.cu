#include "harness/Device.h"

#include <algorithm>
#include <cuda_fp16.h>

namespace gpuopt::bench {

constexpr unsigned BlockSize = 256;

static unsigned blocksFor(size_t Count) {
  return std::min<size_t>(Count / BlockSize + 1, 4096);
}

/// The finaliser of SplitMix64.
static __device__ uint64_t mix(uint64_t X) {
  X = (X ^ (X >> 30)) * 0xbf58476d1ce4e5b9;
  X = (X ^ (X >> 27)) * 0x94d049bb133111eb;
  return X ^ (X >> 31);
}

template <typename T>
static __global__ void fillKernel(T *Data, size_t Count, Range Values,
                                  uint64_t Seed) {
  for (size_t I = blockIdx.x * BlockSize + threadIdx.x; I < Count;
       I += gridDim.x * BlockSize) {
    double Unit = (mix(Seed + I) >> 24) * 0x1p-40;
    Data[I] = static_cast<T>(Values.Low + Unit * (Values.High - Values.Low));
  }
}

template <typename T>
static void fill(void *Address, size_t Bytes, Range Values, uint64_t Seed) {
  size_t Count = Bytes / sizeof(T);
  fillKernel<<<blocksFor(Count), BlockSize>>>(static_cast<T *>(Address), Count,
                                              Values, Seed);
  check(cudaGetLastError());
}

void fillRandom(void *Address, size_t Bytes, Scalar Kind, Range Values,
                uint64_t Seed) {
  switch (Kind) {
  case Scalar::Byte:
    return fill<unsigned char>(Address, Bytes, Values, Seed);
  case Scalar::Half:
    return fill<__half>(Address, Bytes, Values, Seed);
  case Scalar::Word:
    return fill<unsigned>(Address, Bytes, Values, Seed);
  case Scalar::Float:
    return fill<float>(Address, Bytes, Values, Seed);
  case Scalar::Double:
    return fill<double>(Address, Bytes, Values, Seed);
  }
}

// A sum of integers is the same in whatever order the threads arrive.
static __global__ void hashKernel(const uint64_t *Words, size_t Count,
                                  uint64_t Seed, unsigned long long *Sum) {
  unsigned long long Hash = 0;
  for (size_t I = blockIdx.x * BlockSize + threadIdx.x; I < Count;
       I += gridDim.x * BlockSize)
    Hash += mix(Words[I] ^ mix(Seed + I));
  for (int Distance = 16; Distance > 0; Distance /= 2)
    Hash += __shfl_down_sync(~0U, Hash, Distance);
  if (threadIdx.x % 32 == 0)
    atomicAdd(Sum, Hash);
}

void addHash(const void *Address, size_t Bytes, uint64_t Seed, void *Sum) {
  size_t Count = Bytes / sizeof(uint64_t);
  hashKernel<<<blocksFor(Count), BlockSize>>>(
      static_cast<const uint64_t *>(Address), Count, Seed,
      static_cast<unsigned long long *>(Sum));
  check(cudaGetLastError());
}

static __global__ void stallKernel(long long Cycles) {
  long long Start = clock64();
  while (clock64() - Start < Cycles) {
  }
}

void stallStream() {
  stallKernel<<<1, 1>>>(400'000);
  check(cudaGetLastError());
}

} // namespace gpuopt::bench
