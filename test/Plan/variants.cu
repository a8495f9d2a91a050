// REQUIRES: cuda
// RUN: %device -O3 -S %s -o %t.ptx %remarks 2> %t.remarks
// RUN: FileCheck %s < %t.remarks
// RUN: FileCheck %s --check-prefix=PTX < %t.ptx
// RUN: %device -O3 -S %s -o - -fpass-plugin=%plugin -mllvm -gpuopt-disable=variants | not grep __gpuopt
// RUN: %device -O3 -S %s -o - -fpass-plugin=%plugin -mllvm -gpuopt-ptxas=none | not grep __gpuopt
// RUN: %device -O3 -S %s -o - -fpass-plugin=%plugin -mllvm -gpuopt-disable=merge,split,spread,prove \
// RUN:   | not grep -E '__gpuopt.*(merge|adjacent|split|spread|proved)'
// RUN: %device -O3 -S -emit-llvm -Xclang -disable-llvm-passes %s -o - | %opt -passes=gpuopt -S | not grep __gpuopt
// RUN: not %device -O3 -S %s -o - -fpass-plugin=%plugin -mllvm -gpuopt-force-variants=few.merge-x3 2>&1 \
// RUN:   | FileCheck %s --check-prefix=INVALID
// INVALID: 'merge-x3' in the plan 'few.merge-x3' is unknown, repeated or out of range

// PTX-LABEL: .entry _Z4axpy{{[0-9]+}}__gpuopt_plain_adjacent4_
// PTX: ld.global.v4
// PTX: st.global.v4
// PTX: .visible .entry __gpuopt_descriptor_
// CHECK: added the variant 'plain.merge-x4'
// CHECK: added the variant 'plain.adjacent4'
KERNEL axpy(float A, const float *X, float *Y, int N) {
  int I = THREAD_X;
  if (I < N)
    Y[I] += A * X[I];
}

// CHECK: added the variant 'long.merge-y4.proved' with {{[0-9]+}} registers; predicted speed-up
// CHECK: in the variant 'long.merge-y4.proved': unrolled {{.*}} 16-byte accesses
// CHECK: added the variant 'few.split.proved'
// CHECK: no variant 'any.spread.proved': an iteration uses a value of the one before
KERNEL product(const float *A, const float *B, float *C, int N) {
  int J = THREAD_X, I = THREAD_Y;
  if (I < N && J < N)
    for (int K = 0; K < N; K++)
      C[I * N + J] += A[I * N + K] * B[J * N + K];
}

// CHECK: threads not merged: the kernel contains a barrier
KERNEL swap(float *X) {
  float Old = X[threadIdx.x ^ 1];
  __syncthreads();
  X[THREAD_X] = Old;
}

// CHECK: no variants: the kernel may rely on its blocks being resident together
KERNEL spin(volatile int *Flag) {
  while (!*Flag)
    ;
}

// Launch bounds are a cap too.
// CHECK: no variant 'plain.merge-x4': it would spill
KERNEL __launch_bounds__(1024, 2)
    bounded(double *Out, const double *In, int N) {
  int I = THREAD_X;
  double Cells[12];
  for (int J = 0; J < 12; J++)
    Cells[J] = In[I + J * N];
  for (int J = 0; J < 12; J++)
    Out[I + J * N] = Cells[11 - J];
}

// RUN: %device -O3 -S %s -o %t.ptx %remarks -mllvm -gpuopt-force-variants=plain.adjacent4.proved 2>&1 \
// RUN:   | FileCheck %s --check-prefix=NEIGHBOURS
// NEIGHBOURS: no variant 'plain.adjacent4.proved': neighbours are merged only without a proof
