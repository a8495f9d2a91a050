// RUN: %variants=plain.spread
// RUN: FileCheck %s < %t.remarks
// RUN: FileCheck %s --check-prefix=IR < %t.ll
// RUN: %exec 'a=f32[100] b=f32[100] c=f32[100]' \
// RUN:   'rows<<<1,2>>>(a, b, 21, 21)' 'rows<<<1,2>>>(a, b, 1, 1)' 'rows<<<1,2>>>(null, null, 0, 0)' \
// RUN:   'rows<<<1,1>>>(a+1, a, 21, 21)' \
// RUN:   'strided<<<1,1>>>(a, 9, 2)' 'strided<<<1,1>>>(a, 9, 0)' 'strided<<<1,1>>>(a+50, 9, -2)' \
// RUN:   'mirror<<<2,4>>>(a, b, 8)' 'mirror<<<1,1>>>(a, a, 8)' \
// RUN:   'prologue<<<1,1>>>(a, b, 0.3, 0.7, -0.21, 9)' 'prologue<<<1,1>>>(a, a+8, 0.3, 0.7, -0.21, 9)' \
// RUN:   | FileCheck %s --check-prefix=RUN-AS --match-full-lines --implicit-check-not=differ

// IR-LABEL: define {{.*}} @_Z4rows{{[0-9]+}}__gpuopt_plain_spread_
// IR-DAG:   @llvm.nvvm.read.ptx.sreg.ctaid.z
// IR-DAG:   @llvm.nvvm.read.ptx.sreg.nctaid.z
//
// RUN-AS-COUNT-2: variants: plain.spread(spread)
// RUN-AS:         variants: plain.spread
// RUN-AS:         variants: plain.spread(fallback)
// CHECK: spread.cu:[[#@LINE+1]]:{{.*}} added the variant 'plain.spread'
KERNEL rows(float *Out, float *In, int N, int Pitch) {
  for (int J = 0; J < N; J++)
    Out[THREAD_X * Pitch + J] += In[THREAD_X * Pitch + J];
}

// RUN-AS:         variants: plain.spread(spread)
// RUN-AS-COUNT-2: variants: plain.spread(fallback)
KERNEL strided(float *A, int N, int Stride) {
  for (int J = 0; J < N; J++)
    A[THREAD_X + J * Stride] += J;
}

// A row and a column that meet in their first cell.
// RUN-AS: variants: plain.spread({{.*}}spread)
// RUN-AS: variants: plain.spread(fallback)
KERNEL mirror(float *Out, float *In, int N) {
  int I = THREAD_X;
  for (int J = I; J < N; J++) {
    float Value = In[I] + In[J];
    Out[I * N + J] = Value;
    Out[J * N + I] = Value;
  }
}

// One layer stores ahead of the loop, and the sum after that store still fuses.
// RUN-AS: variants: plain.spread(spread)
// RUN-AS: variants: plain.spread(fallback)
KERNEL prologue(float *A, float *First, float X, float Y, float Z, int N) {
  float Product = X * Y;
  First[THREAD_X] = 5;
  float Sum = Product + Z;
  First[THREAD_X + 1] = Sum;
  for (int J = 0; J < N; J++)
    A[THREAD_X * N + J] = Sum;
}

// CHECK: no variant 'plain.spread': an iteration uses a value of the one before
KERNEL scan(float *A, int N) {
  float Sum = 0;
  for (int J = 0; J < N; J++)
    A[THREAD_X * N + J] = Sum += A[THREAD_X * N + J];
}

// CHECK: no variant 'plain.spread': two iterations may touch one cell
KERNEL scatter(float *A, int *Index, int N) {
  for (int J = 0; J < N; J++)
    A[Index[THREAD_X * N + J]] = J;
}

// CHECK: no variant 'plain.spread': the kernel may read outside the loop what it writes
KERNEL scale(float *A, float *By, int N) {
  float Factor = By[THREAD_X];
  for (int J = 0; J < N; J++)
    A[THREAD_X * N + J] *= Factor;
}

// CHECK: no variant 'plain.spread': a store outside the loop must wait for it
KERNEL epilogue(float *A, float *Last, int N) {
  for (int J = 0; J < N; J++)
    A[THREAD_X * N + J] = J;
  Last[THREAD_X] = 1;
}

// A column may meet a row in the first iteration, but neither later on nor in another of the row's cells.
// RUN: %exec 'a=f32[128]' 'cross<<<1,1>>>(a, 8, 0, 16)' 'cross<<<1,1>>>(a, 8, 0, 2)' 'cross<<<1,1>>>(a, 8, 3, 16)' \
// RUN:   | FileCheck %s --check-prefix=CROSS --match-full-lines
// CROSS:         variants: plain.spread(spread)
// CROSS-COUNT-2: variants: plain.spread(fallback)
KERNEL cross(float *A, int N, int Start, int Stride) {
  for (int J = 0; J < N; J++) {
    A[J] = J;
    A[Start + J * Stride] = 100 + J;
  }
}
