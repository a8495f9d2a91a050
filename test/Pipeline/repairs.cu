// REQUIRES: cuda
// RUN: %device -O3 -S %s -o %t.ptx %remarks 2>&1 | FileCheck %s
// RUN: FileCheck %s --check-prefix=PTX < %t.ptx
// RUN: %device -O3 -S %s -o %t.ptx %remarks -mllvm -gpuopt-ptxas=none 2>&1 \
// RUN:   | FileCheck %s --check-prefix=UNCHECKED

struct Table {
  float *Rows[75];
};

static __device__ void clear(Table T) { T.Rows[blockIdx.x][threadIdx.x] = 0; }

// CHECK: :[[#@LINE+1]]:{{.*}} registers and 0 bytes of stack, before {{[0-9]+}} and 600
KERNEL byValue(Table T) { clear(T); }

static __device__ __attribute__((always_inline)) void
sums(float *Out, const float *In, int N) {
  float Sums[64] = {};
  for (int K = 0; K < N; K++)
    for (int J = 0; J < 64; J++)
      Sums[J] += In[THREAD_X + K * N] * In[K * 64 + J];
  for (int J = 0; J < 64; J++)
    Out[J * N + THREAD_X] = Sums[J];
}

// CHECK: :[[#@LINE+2]]:{{.*}} registers and 0 bytes of stack, before {{[0-9]+}} and 256
// UNCHECKED: private array in registers, but that was undone: without ptxas
KERNEL __launch_bounds__(256) bounded(float *Out, const float *In, int N) {
  sums(Out, In, N);
}

// Blocks of 1024 threads must still launch, so some sums stay in memory.
// PTX-LABEL: .entry unbounded(
// PTX:       .maxnreg 64
// CHECK: :[[#@LINE+1]]:{{.*}} ptxas uses 64 registers and {{1?[0-9][0-9]}} bytes of stack
KERNEL unbounded(float *Out, const float *In, int N) { sums(Out, In, N); }

__device__ void elsewhere(float *);

// CHECK: in place {{.*}} undone: the kernel calls a function that may be compiled apart from it
KERNEL linked(Table T) {
  clear(T);
  elsewhere(T.Rows[0]);
}
