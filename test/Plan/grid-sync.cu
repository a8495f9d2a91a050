// A grid that synchronises needs all its blocks resident.
//
// REQUIRES: cuda
// RUN: %cuda -O3 --offload-arch=sm_90 --cuda-device-only -S %s -o %t.ptx %remarks -mllvm -gpuopt-long-loops 2>&1 | FileCheck %s

#include <cooperative_groups.h>

// CHECK: remark: budget of 32 registers (the kernel may rely on its blocks being resident together)
__global__ void twoPhases(float *Y, float *A, int N) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  for (int J = 0; J < N; J++)
    Y[I] += A[J * 4096 + I];
  cooperative_groups::this_grid().sync();
  A[I] = Y[0];
}
