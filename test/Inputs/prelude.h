// The few CUDA declarations that tests need, so that they compile quickly and
// without a toolkit.
#pragma once

#include <__clang_cuda_builtin_vars.h>

#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))

#define KERNEL extern "C" __global__ void
#define THREAD_X static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x)
#define THREAD_Y static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y)

using size_t = decltype(sizeof(0));
