// What nvcc takes and plain clang does not, with the user's files untouched.
//
// RUN: %fresh && mkdir own && cp %s copy.cu
// RUN: echo '#define OWN_HEADER 1' > own/cuda.h
// RUN: %launch -arch=sm_90 -Iown -c copy.cu 2>&1 | count 0
// RUN: %launch -arch=sm_90 -Iown -ptx copy.cu -o - | FileCheck %s
// RUN: cmp %s copy.cu

#include "cuda.h"
#include <cuda/std/limits>

static_assert(OWN_HEADER < cuda::std::numeric_limits<char>::digits);

struct Counter {
  __device__ Counter() : Value(12345) {}
  int Value;
};

// CHECK-LABEL: .entry limited(
// CHECK-DAG:   .maxnreg 40
// CHECK-DAG:   .reqnctapercluster 2, 1, 1
// CHECK-NOT:   12345
// CHECK:       ret;
extern "C" __global__ void __maxnreg__(40) __cluster_dims__(2) limited(int *P) {
  __shared__ Counter Shared;
  register int Narrowed[] = {*P * 0.5};
  Shared.Value += Narrowed[0];
  __syncthreads();
  *P = Shared.Value;
}

// ptxas rejects a constant table of shared addresses.
extern "C" __global__ void table(int *P) {
  __shared__ int A[32], B[32], C[32];
  int *Tiles[] = {A, B, C};
  Tiles[P[0]][threadIdx.x] = P[1];
  __syncthreads();
  P[threadIdx.x] = Tiles[P[2]][0];
}

void launch(int *P) {
  // clang-format off
  limited << <2, 32 >> > (P);
  // clang-format on
  static_assert(__LINE__ == 45);
}
