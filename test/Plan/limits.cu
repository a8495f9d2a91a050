// Past its limits, gpuopt leaves a loop alone and says so.
//
// RUN: %device -O3 -S %s -o /dev/null %remarks -mllvm -gpuopt-ptxas=none 2>&1 | FileCheck %s --check-prefix=UNCHECKED
// RUN: %simplified | %opt -passes=gpuopt-speculate -pass-remarks-missed=gpuopt -disable-output 2>&1 | FileCheck %s

// CHECK: not speculated on: the nest is more than 4 loops deep
KERNEL deep(float *Y, float *X, int N) {
  for (int A = 0; A < N; A++)
    for (int B = 0; B < N; B++)
      for (int C = 0; C < N; C++)
        for (int D = 0; D < N; D++)
          for (int E = 0; E < N; E++)
            Y[A] += X[A + B + C + D + E];
}

struct Pointers {
  float *At[30];
};
// CHECK: not speculated on: it needs more than 48 run-time comparisons
// UNCHECKED: limits.cu:[[#@LINE+1]]:1: remark: kernel left as it was: without ptxas, nothing shows that a kernel of about {{[0-9]+}} registers would stay within 64
KERNEL manyPointers(Pointers Y, Pointers X, int N) {
  for (int J = 0; J < N; J++)
#pragma unroll
    for (int K = 0; K < 30; K++)
      Y.At[K][THREAD_X] += X.At[K][J];
}

// CHECK: not speculated on: the nest has more than 256 loads and stores
KERNEL manyAccesses(float *Y, float *X, int N) {
  for (int J = 0; J < N; J++)
#pragma unroll
    for (int K = 0; K < 130; K++)
      *Y += X[K];
}

// CHECK: not speculated on: the copies would have more than 1000 instructions
KERNEL large(unsigned *Y, unsigned *X, int N) {
  for (int J = 0; J < N; J++) {
    unsigned Hash = X[J];
#pragma unroll
    for (int K = 0; K < 400; K++)
      Hash = (Hash ^ Hash >> 7) * 31;
    *Y += Hash;
  }
}

KERNEL huge(unsigned *Y, unsigned *X, int N) {
  // UNCHECKED: limits.cu:[[#@LINE+1]]:3: remark: loop left as it was: the kernel has more than 2000 instructions
  for (int J = 0; J < N; J++) {
    unsigned Hash = X[J];
#pragma unroll
    for (int K = 0; K < 800; K++)
      Hash = (Hash ^ Hash >> 7) * 31;
    *Y += Hash;
  }
}
