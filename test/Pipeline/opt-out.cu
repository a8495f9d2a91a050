// RUN: %device -O3 -S -emit-llvm %s -o %t.ll %remarks -mllvm -gpuopt-force-variants=plain.merge-x2 2> %t.remarks
// RUN: FileCheck %s --implicit-check-not='added the variant' < %t.remarks
// RUN: not grep -E 'opt-out.cu:(10|18):3: remark: (speculated|unrolled|[0-9]+ division)' %t.remarks

// CHECK: no variants: an annotation turns gpuopt off for the kernel
// CHECK: opt-out.cu:10:3: remark: loop left as it was: an annotation turns gpuopt off for the kernel
#define OFF __attribute__((annotate("gpuopt.off")))

extern "C" __global__ OFF void whole(int *Y, const int *X, int N) {
  for (int J = 0; J < N; J++)
    Y[THREAD_X] += X[J] / N;
}

// CHECK: no variants: a pragma turns gpuopt off for the loop
// CHECK: opt-out.cu:18:3: remark: not speculated on: a pragma turns gpuopt off for the loop
KERNEL part(int *Y, int *Z, const int *X, int N) {
#pragma clang loop distribute(disable)
  for (int J = 0; J < N; J++)
    Y[THREAD_X] += X[J] / N;
  // CHECK: opt-out.cu:[[#@LINE+1]]:3: remark: speculated
  for (int J = 0; J < N; J++)
    Z[THREAD_X] += X[J * N + THREAD_X];
}
