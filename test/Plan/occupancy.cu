// Occupancy is given up only where a full grid cannot have short loops.
//
// REQUIRES: cuda
// RUN: %device -O3 -S %s -o /dev/null %remarks 2>&1 | FileCheck %s

// CHECK: occupancy.cu:[[#@LINE+1]]:1: remark: budget of 32 registers (more would slow down a full grid with short loops; see -gpuopt-long-loops)
KERNEL rectangular(float *Y, float *A, int N, int Rows) {
  if (int I = THREAD_X; I < N)
    for (int J = 0; J < Rows; J++)
      Y[I] += A[J * N + I];
}

// CHECK: occupancy.cu:[[#@LINE+1]]:1: remark: budget of {{48|56|64}} registers
KERNEL square(float *Y, float *A, int N) {
  if (int I = THREAD_X; I < N)
    for (int J = 0; J < N; J++)
      Y[I] += A[J * N + I];
}

// The second dimension of the grid can be large when N is small.
// CHECK: occupancy.cu:[[#@LINE+1]]:1: remark: budget of 32 registers
KERNEL batched(float *Y, float *A, int N) {
  if (int I = THREAD_X; I < N)
    for (int J = 0; J < N; J++)
      Y[blockIdx.y * 4096 + I] += A[J * N + I];
}

// CHECK: occupancy.cu:[[#@LINE+1]]:1: remark: budget of {{48|56|64}} registers
KERNEL fixed(float *Y, float *A, int Pitch) {
  for (int J = 0; J < 4096; J++)
    Y[THREAD_X] += A[J * Pitch + THREAD_X];
}
