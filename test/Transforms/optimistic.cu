// RUN: %simplified | %opt -passes=gpuopt-unroll -gpuopt-force-unroll=4 -gpuopt-disable=wide -S | FileCheck %s --check-prefix=IR
// RUN: %both -mllvm -gpuopt-ptxas=none -mllvm -gpuopt-force-unroll=4 -mllvm -gpuopt-disable=wide
// RUN: %exec 'x=f32[32] y=f32[32] h=i32[32]:0 i=i32[16]:iota(15,-1)' \
// RUN:   'once=i32[16]:{20,21,22,23,24,4,26,27,28,29,30,31,16,17,18,19} same=i32[16]:3' \
// RUN:   'gather<<<1,1>>>(y, x, i, 16)' 'gather<<<1,1>>>(y, y, once, 16)' \
// RUN:   'count<<<1,1>>>(h, i, 16)' 'count<<<1,1>>>(h, same, 16) print(h)' \
// RUN:   'own=i32[8]:{1,-9999,7,6,0,0,0,0} overwriteIndex<<<1,1>>>(own, own, i, 4)' \
// RUN:   'sparseRow<<<1,1>>>(y, x, i, 16)' 'sparseRow<<<1,1>>>(x+5, x, i, 16)' \
// RUN:   | FileCheck %s --check-prefix=RUN-AS --match-full-lines --implicit-check-not=differ

// Indices, then the check, then the gathered loads, then the stores.
// IR-LABEL: @gather(
// IR:         batch:
// IR-COUNT-4:   load i32
// IR-NOT:       load
// IR:           br i1 {{.*}}, label %recovery, label %batch.commit
// IR:         batch.commit:
// IR-COUNT-4:   load float
// IR-COUNT-4:   store float
//
// After a single conflict the batches go on.
// RUN-AS: ran: batch optimistic
// RUN-AS: ran: batch optimistic recovery
KERNEL gather(float *Y, float *X, int *Index, int N) {
  for (int J = 0; J < N; J++)
    Y[J] = X[Index[J]] + 1;
}

// After repeated conflicts the original loop takes over.
// RUN-AS: ran: batch optimistic
// RUN-AS: ran: batch optimistic recovery remainder
// RUN-AS: h: 0 0 0 16 0 {{.*}}
KERNEL count(int *Bins, int *Index, int N) {
  for (int J = 0; J < N; J++)
    Bins[Index[J]]++;
}

// The first store mends an index that is far out of bounds.
// RUN-AS: ran: batch optimistic recovery
KERNEL overwriteIndex(int *Out, int *Index, int *Table, int N) {
  for (int J = 0; J < N; J++)
    Out[Index[J]] = Table[Index[J]] & 3;
}

// RUN-AS: ran: batch optimistic
// RUN-AS: ran: batch optimistic recovery
KERNEL sparseRow(float *Y, float *X, int *Column, int N) {
  for (int J = 0; J < N; J++)
    *Y += X[Column[J]];
}

// The store's address depends on a gathered value, so it cannot be checked.
// IR-LABEL: @twoLevels(
// IR-NOT: recovery
// IR: ret void
KERNEL twoLevels(int *A, int *Index, int N) {
  for (int J = 0; J < N; J++)
    A[A[Index[J]]] = J;
}
