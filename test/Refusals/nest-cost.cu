// Loops that one stage leaves alone because it would not pay.
//
// RUN: %device -O3 -S -emit-llvm %s -o /dev/null %remarks -mllvm -gpuopt-ptxas=none 2>&1 | FileCheck %s

// Only the second loop's own guard can know its row.
KERNEL betterInside(int *Y, int *Z, const int *X, const int *Start, int Rows,
                    int N) {
  // CHECK: nest-cost.cu:[[#@LINE+1]]:3: remark: not speculated on: guards on its inner loops free more
  for (int I = 0; I < Rows; I++) {
    for (int J = 0; J < N; J++)
      Y[I] += X[J];
    const int *Row = X + Start[I];
    for (int J = 0; J < N; J++)
      Z[I] += Row[J];
  }
}

KERNEL strided(int *__restrict__ Y, const int *A, int Rows, int N) {
  // CHECK: nest-cost.cu:[[#@LINE+1]]:3: remark: not jammed: a loop that steps by the grid's size rarely runs long
  for (int I = THREAD_X; I < Rows; I += gridDim.x * blockDim.x) {
    int Sum = 0;
    for (int J = 0; J < N; J++)
      Sum += A[I * N + J];
    Y[I] = Sum;
  }
}

// Rows share no load, and each can keep enough of its own in flight.
KERNEL separateRows(int *__restrict__ Y, const int *A, int Rows, int N) {
  // CHECK: nest-cost.cu:[[#@LINE+1]]:3: remark: not jammed: it would gain too little
  for (int I = 0; I < Rows; I++) {
    int Sum = 0;
    for (int J = 0; J < N; J++)
      Sum += A[(I * N + J) * N + THREAD_X];
    Y[I * N + THREAD_X] = Sum;
  }
}

KERNEL tile(int *Y, const int *X) {
  __shared__ int Tile[1024];
  Tile[threadIdx.x] = X[THREAD_X];
  __syncthreads();
  int Sum = 0;
  // CHECK: nest-cost.cu:[[#@LINE+1]]:3: remark: not unrolled: ptxas already overlaps the iterations of a loop over a shared tile
  for (int J = 0; J < 1024; J++)
    Sum += Tile[J] * J;
  Y[THREAD_X] = Sum;
}
