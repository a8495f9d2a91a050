// The register budget never rules out a launch that worked before.
//
// REQUIRES: cuda
// RUN: %device -O3 -S %s -o %t.ptx %remarks -mllvm -gpuopt-force-registers=72 2>&1 | FileCheck %s
// RUN: FileCheck %s --check-prefix=PTX < %t.ptx
// RUN: ptxas -v -arch=sm_90 -c %t.ptx -o %t.o 2>&1 | FileCheck %s --check-prefix=PTXAS --implicit-check-not='{{[1-9][0-9]* bytes spill}}'
// RUN: %device -O3 -S %s -o - -fpass-plugin=%plugin -mllvm -gpuopt-force-registers=255 | FileCheck %s --check-prefix=FORCED \
// RUN:   -DCROWDED=%if llvm-21 %{128%} %else %{64%}
// RUN: %device -O3 -S %s -o - -fpass-plugin=%plugin -mllvm -gpuopt-long-loops -mllvm -gpuopt-max-registers=40 | FileCheck %s --check-prefix=CAPPED

// PTXAS: Used {{[0-9]+}} registers

__device__ inline __attribute__((always_inline)) void column(float *Y, float *A,
                                                             int N) {
  for (int J = 0; J < N; J++)
    Y[THREAD_X] += A[J * N + THREAD_X];
}

// CHECK: remark: unrolled by {{[^(]+}} ({{.+}}): about {{[0-9]+}} of 64 registers, 50% occupancy
// CHECK: budget.cu:[[#@LINE+7]]:1: remark: budget of 64 registers (more would rule out blocks that launch today): ptxas uses {{[0-9]+}}, before {{[0-9]+}}; occupancy 50%, before 100%
// PTX-LABEL: .entry unbounded(
// PTX:       .maxnreg 64
// FORCED-LABEL: .entry unbounded(
// FORCED:       .maxnreg 64
// CAPPED-LABEL: .entry unbounded(
// CAPPED:       .maxnreg 40
KERNEL unbounded(float *Y, float *A, int N) { column(Y, A, N); }

// FORCED-LABEL: .entry bounded(
// FORCED:       .maxntid 512
// FORCED:       .maxnreg 128
KERNEL __launch_bounds__(512) bounded(float *Y, float *A, int N) {
  column(Y, A, N);
}

// FORCED-LABEL: .entry threeBlocks(
// FORCED:       .minnctapersm 3
// FORCED:       .maxnreg 40
KERNEL __launch_bounds__(512, 3) threeBlocks(float *Y, float *A, int N) {
  column(Y, A, N);
}

// CHECK: budget.cu:[[#@LINE+3]]:1: remark: budget of 32 registers (the kernel may rely on its blocks being resident together)
// FORCED-LABEL: .entry spinning(
// FORCED:       .maxnreg 32
KERNEL spinning(float *Y, float *A, int N, volatile int *Flag) {
  while (!*Flag) {
  }
  column(Y, A, N);
}

__device__ void elsewhere();
// CHECK: budget.cu:[[#@LINE+4]]:1: remark: kernel left as it was: the kernel calls a function that may be compiled apart from it
// FORCED-LABEL: .entry calling(
// FORCED-NOT:   .maxnreg
// FORCED:       {
KERNEL calling(float *Y, float *A, int N) {
  column(Y, A, N);
  elsewhere();
}

// Close to 64 registers already, and launched with 1024 threads. Plain clang 21
// takes 118.
// FORCED-LABEL: .entry crowded(
// FORCED:       .maxnreg [[CROWDED]]
KERNEL crowded(float *Y, float *A, int N) {
  float Kept[30];
#pragma unroll
  for (int K = 0; K < 30; K++)
    Kept[K] = A[K * N + THREAD_X];
  column(Y, A, N);
#pragma unroll
  for (int K = 0; K < 30; K++)
    Y[K * N + THREAD_X] = Kept[K];
}
