// Caps follow what the clang driver will do with the PTX.
//
// REQUIRES: cuda
// DEFINE: %{bare} = %cuda -O3 -nocudainc -nocudalib --cuda-feature=+ptx80 -include %S/../Inputs/prelude.h \
// DEFINE:   -c %s -o %t.o %remarks -Xcuda-ptxas -v
//
// The user's cap holds for the kernel and its variants, however it is given.
// RUN: %{bare} --offload-arch=sm_90 -DWIDE -Xcuda-ptxas -maxrregcount=64 2>&1 \
// RUN:   | FileCheck %s --check-prefix=CAPPED --implicit-check-not='Used {{(6[5-9]|[7-9][0-9]|[12][0-9][0-9])}} registers'
// RUN: echo '-Xcuda-ptxas --maxrregcount -Xcuda-ptxas 24' > %t.flags
// RUN: %{bare} --offload-arch=sm_90 -DCOLUMN @%t.flags 2>&1 \
// RUN:   | FileCheck %s --check-prefix=CAPPED --implicit-check-not='Used {{(2[5-9]|[3-9][0-9]|[12][0-9][0-9])}} registers'
// CAPPED: Used {{[0-9]+}} registers
//
// Where the flags cannot be seen, no cap may rule out a block.
// RUN: %device -O3 -S %s -o - -DWIDE -fpass-plugin=%plugin -mllvm -gpuopt-disable=variants \
// RUN:   | FileCheck %s --check-prefix=UNSEEN --implicit-check-not='.maxnreg {{(6[5-9]|[7-9][0-9]|[12][0-9][0-9])}}'
// UNSEEN: .entry wide(
//
// A cap that travels in the PTX also suits the GPUs that hold more warps.
// RUN: %{bare} --offload-arch=sm_75 -DCOLUMN 2>&1 | FileCheck %s --check-prefix=STAYS
// RUN: %{bare} --offload-arch=sm_75 -DCOLUMN --cuda-include-ptx=all 2>&1 | FileCheck %s --check-prefix=TRAVELS
// RUN: %{bare} --offload-arch=sm_75 -DCOLUMN -DWAITS --cuda-include-ptx=all 2>&1 | FileCheck %s --check-prefix=TRAVELS
// RUN: %{bare} --offload-arch=sm_90 -DWIDE -DWAITS --cuda-include-ptx=all -mllvm -gpuopt-force-unroll=2 2>&1 \
// RUN:   | FileCheck %s --check-prefix=RESIDENT
// STAYS:    remark: budget of 64 registers
// TRAVELS:  remark: budget of 32 registers
// RESIDENT: remark: kernel left as it was: nothing shows that as many blocks would stay resident on a newer GPU
//
// A callee is checked with its kernel, unless a device link follows or a pointer can reach it.
// RUN: %{bare} --offload-arch=sm_90 -DCOLUMN -DCALLS 2>&1 | FileCheck %s --check-prefix=TRAVELS
// RUN: %{bare} --offload-arch=sm_90 -DCOLUMN -DCALLS -fgpu-rdc 2>&1 | FileCheck %s --check-prefix=APART
// RUN: %{bare} --offload-arch=sm_90 -DCOLUMN -DCALLS -DPOINTER 2>&1 | FileCheck %s --check-prefix=APART
// APART: remark: kernel left as it was: the kernel calls a function that may be compiled apart from it
//
// Below -O2 it says once that it does nothing, and that is no error.
// RUN: %{bare} --offload-arch=sm_80 --offload-arch=sm_90 -DCOLUMN -O1 -Werror 2>&1 | FileCheck %s --check-prefix=IDLE
// RUN: %{bare} --offload-arch=sm_90 -DCOLUMN -O0 2>&1 | FileCheck %s --check-prefix=IDLE
// IDLE:     gpuopt: warning: {{.*}}driver.cu: the plugin does nothing at this optimisation level
// IDLE-NOT: gpuopt

struct dim3 {
  unsigned X, Y, Z;
};
extern "C" int cudaLaunchKernel(const void *, dim3, dim3, void **, size_t,
                                void *);

static __device__ __attribute__((noinline)) int twice(int X) { return 2 * X; }
#ifdef POINTER
__device__ int (*Pointer)(int) = twice;
#endif

static __device__ void finish(int *Cell) {
#ifdef WAITS
  __nvvm_membar_gl();
#endif
#ifdef CALLS
  *Cell = twice(*Cell);
#endif
}

#ifdef COLUMN
KERNEL column(int *Y, const int *A, int N, int M) {
  for (int J = 0; J < M; J++)
    Y[THREAD_X] += A[J * N + THREAD_X];
  finish(Y + THREAD_X);
}
#endif

#ifdef WIDE
KERNEL wide(double *Y, const double *A, const double *W, int N) {
  int I = THREAD_X;
  if (I >= N)
    return;
  double Sums[40] = {};
  for (int J = 0; J < N; J++) {
    Y[I] += A[J];
#pragma unroll
    for (int T = 0; T < 40; T++)
      Sums[T] += W[J * 40 + T];
  }
#pragma unroll
  for (int T = 0; T < 40; T++)
    Y[(T + 1) * N + I] = Sums[T];
  finish(reinterpret_cast<int *>(Y));
}
#endif
