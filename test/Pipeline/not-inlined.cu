// A function's registers count against all its callers, so it is left alone.
//
// RUN: %device -O3 -S %s -o - %remarks 2>&1 | FileCheck %s --implicit-check-not=maxnreg

__device__ __attribute__((noinline)) void sum(float *Y, float *X, int N) {
  // CHECK: not-inlined.cu:[[#@LINE+1]]:3: remark: loop left as it was: it is in a function that was not inlined into its kernel
  for (int J = 0; J < N; J++)
    *Y += X[J];
}

KERNEL caller(float *Y, float *X, int N) { sum(Y, X, N); }
