// Kernels and variants that would grow too large.
//
// DEFINE: %{compile} = %device -O3 -S -emit-llvm %s -o /dev/null %remarks -mllvm -gpuopt-ptxas=%S/Inputs/ptxas
// RUN: %{compile} -mllvm -gpuopt-disable=variants -mllvm -gpuopt-long-loops 2>&1 | FileCheck %s --check-prefix=KERNEL
// RUN: %{compile} -DMERGED -mllvm -gpuopt-force-variants=plain.merge-x16 2>&1 | FileCheck %s --check-prefix=VARIANT

#ifdef MERGED
// VARIANT: size.cu:[[#@LINE+1]]:1: remark: no variant 'plain.merge-x16': it would have more than 3000 instructions
KERNEL arithmetic(unsigned *Y, unsigned N) {
  unsigned V = THREAD_X;
#pragma unroll
  for (int J = 0; J < 100; J++)
    V = V * V + N;
  Y[THREAD_X] = V;
}
#else
// KERNEL: size.cu:[[#@LINE+1]]:1: remark: kernel left as it was: the kernel would have more than 3000 instructions
KERNEL columns(int *Y, const int *X, int N) {
#pragma unroll
  for (int K = 0; K < 32; K++)
    for (int J = 0; J < N; J++)
      Y[K * N + THREAD_X] += X[J * N + THREAD_X];
}
#endif
