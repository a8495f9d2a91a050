// RUN: %simplified | %opt -passes=gpuopt-speculate -S | FileCheck %s --check-prefix=IR
// RUN: %both -mllvm -gpuopt-ptxas=none -mllvm -gpuopt-disable=unroll,jam -mllvm -gpuopt-force-registers=32
// RUN: FileCheck %s < %t.remarks
// RUN: %exec 'a=f32[40] i=i32[40]:range(1,3) n=i32[12]:9 t=ptr[1]:{a+8}' \
// RUN:   'sum<<<1,1>>>(a+9, a+10, 8, 1)' 'sum<<<1,1>>>(a+18, a+10, 8, 1)' \
// RUN:   'sum<<<1,1>>>(a+10, a+10, 8, 1)' 'sum<<<1,1>>>(a+17, a+10, 8, 1)' \
// RUN:   'sum<<<1,1>>>(a+10, a+17, 8, -1)' 'sum<<<1,1>>>(a+10, a+10, 8, 0)' \
// RUN:   'sum<<<1,1>>>(a+11, a+10, 8, 0)' 'sum<<<1,1>>>(a, a+10, 2, 1)' \
// RUN:   'sum<<<1,1>>>(null, null, 0, 1)' \
// RUN:   'wrapping<<<1,1>>>(a+2, a, 4, 8)' 'wrapping<<<1,1>>>(a+2, a-4294967292, 4294967292, 4)' \
// RUN:   'loadedBound<<<1,1>>>(n+1, n)' 'loadedBound<<<1,1>>>(n, n+4)' \
// RUN:   'nest<<<1,1>>>(a, a+4, 4)' 'nest<<<1,1>>>(a+19, a+4, 4)' \
// RUN:   'cells<<<1,1>>>(a, 20, 20)' 'cells<<<1,1>>>(a, 19, 20)' \
// RUN:   'clamped<<<1,1>>>(a+8, a, 8)' 'clamped<<<1,1>>>(a+7, a, 8)' \
// RUN:   | FileCheck %s --check-prefix=RUN-AS --match-full-lines --implicit-check-not=differ

// IR-LABEL: @sum(
// IR:      guard.passed{{[0-9]+}}:
// IR:      for.body.fast:
// IR-NOT:    store
// IR:        br i1 {{.*}} !llvm.loop
// IR:        store float
// IR:      for.body:
// IR:        store float
// IR:        br i1 {{.*}} !llvm.loop
//
// Just before and just after the array; its first and its last cell.
// RUN-AS: ran: fast
// RUN-AS: ran: fast
// RUN-AS: ran: fallback
// RUN-AS: ran: fallback
// A negative stride; a zero stride on the sum and beside it; two trips; none.
// RUN-AS: ran: fallback
// RUN-AS: ran: fallback
// RUN-AS: ran: fast
// RUN-AS: ran: fallback
// RUN-AS: ran: nothing
KERNEL sum(float *Y, float *X, int N, int Stride) {
  // CHECK: speculate.cu:[[#@LINE+1]]:3: remark: speculated that pointers do not overlap: 1 accumulator(s) and 0 invariant load(s)
  for (int J = 0; J < N; J++)
    *Y += X[J * Stride];
}

// An index may come right up to 2^32.
// RUN-AS: launch: wrapping{{.*}}
// RUN-AS: ran: fast
// RUN-AS: ran: fallback
KERNEL wrapping(float *Y, float *X, unsigned First, unsigned N) {
  for (unsigned J = 0; J < N; J++)
    *Y += X[First + J];
}

// RUN-AS: launch: loadedBound{{.*}}
// RUN-AS: ran: fast
// RUN-AS: ran: fallback
KERNEL loadedBound(int *Y, int *Count) {
  // CHECK: speculate.cu:[[#@LINE+1]]:3: remark: speculated {{.*}} 0 accumulator(s) and 1 invariant load(s)
  for (int J = 0; J < *Count; J++)
    Y[J] = J + 2;
}

// One guard, before the outer loop.
// RUN-AS: launch: nest{{.*}}
// RUN-AS: ran: fast
// RUN-AS: ran: fallback
KERNEL nest(float *Y, float *A, int N) {
  // CHECK: speculate.cu:[[#@LINE+1]]:3: remark: speculated
  for (int I = 0; I < N; I++)
    for (int J = 0; J < N; J++)
      Y[I] += A[I * N + J];
}

// RUN-AS: launch: cells{{.*}}
// RUN-AS: ran: fast
// RUN-AS: ran: fallback
KERNEL cells(float *A, int Cell, int N) {
  for (int J = 0; J < N; J++)
    A[Cell] += A[J];
}

// RUN-AS: launch: clamped{{.*}}
// RUN-AS: ran: fast
// RUN-AS: ran: fallback
KERNEL clamped(float *Y, float *X, int N) {
  for (int J = -3; J < N + 3; J++) {
    int Inside = J > 0 ? J : 0;
    *Y += X[Inside < N - 1 ? Inside : N - 1];
  }
}

// IR-LABEL: @gathered(
// IR-NOT: .fast
// IR: {{^}}}
KERNEL gathered(float *Y, float *X, int *Index, int N) {
  // CHECK: speculate.cu:[[#@LINE+1]]:3: remark: not speculated on: the addresses of an access cannot be bounded beforehand (at {{.*}}speculate.cu:[[#@LINE+2]]
  for (int J = 0; J < N; J++)
    *Y += X[Index[J]];
}

KERNEL nothingToGain(float *__restrict__ Y, float *__restrict__ X, int N) {
  // CHECK: speculate.cu:[[#@LINE+1]]:3: remark: not speculated on: aliasing keeps no accumulator or invariant load in memory
  for (int J = 0; J < N; J++)
    *Y += X[J];
}
