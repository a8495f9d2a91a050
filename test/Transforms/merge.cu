// RUN: %variants=plain.merge-x4,plain.merge-y2,plain.adjacent4
// RUN: FileCheck %s < %t.remarks
// RUN: FileCheck %s --check-prefix=IR < %t.ll
// RUN: %exec 'a=f32[64] b=f32[64] c=f32[64] k=i32[64]:range(0,3)' \
// RUN:   'axpy<<<5,4>>>(a, b, 20)' 'axpy<<<5,4>>>(a, a, 12)' 'axpy<<<5,4>>>(null, null, 0)' \
// RUN:   'axpy<<<5,4>>>(a, b, 13)' 'axpy<<<5,4>>>(a+1, b, 20)' 'axpy<<<5,3>>>(a, b, 12)' \
// RUN:   'axpy<<<(5,2),4>>>(a, b, 20)' \
// RUN:   'product<<<(2,3),(4,2)>>>(c, a, b, 5, 7, 8)' 'product<<<(2,3),(4,2)>>>(c, null, null, 5, 7, 0)' \
// RUN:   'branches<<<7,3>>>(a, b, k)' 'extent<<<5,2>>>(k)' \
// RUN:   'retry<<<4,1>>>(a, k, 3)' 'ownCopy<<<4,1>>>(k, {1,2,3,4}, 1)' \
// RUN:   | FileCheck %s --check-prefix=RUN-AS --match-full-lines --implicit-check-not=differ

// All the loads stand above the stores.
// IR-LABEL: define {{.*}} @_Z4axpy{{[0-9]+}}__gpuopt_plain_merge_x4_
// IR-COUNT-8: load float
// IR-COUNT-4: store float
// IR-LABEL: define {{.*}} @_Z4axpy{{[0-9]+}}__gpuopt_plain_adjacent4_{{.*}} align 16 {{.*}} align 16
//
// RUN-AS-COUNT-3: variants: plain.adjacent4 plain.merge-x4{{(\(.*\))?}}
// Neighbours need a multiple of four elements, aligned arrays and such a block.
// RUN-AS-COUNT-3: variants: plain.merge-x4{{(\(.*\))?}}
// Blocks that write the same cells keep their grid.
// RUN-AS:      launch: axpy<<<(5,2{{.*}}
// RUN-AS-NEXT: ran: nothing
// RUN-AS-NEXT: results: same
//
// CHECK-DAG: merge.cu:[[#@LINE+3]]:{{.*}} added the variant 'plain.merge-x4'
// CHECK-DAG: merge.cu:[[#@LINE+2]]:{{.*}} no variant 'plain.merge-y2': a stored address ignores blockIdx.y
// CHECK-DAG: merge.cu:[[#@LINE+1]]:{{.*}} added the variant 'plain.adjacent4'
KERNEL axpy(float *Y, float *X, int N) {
  if (int I = THREAD_X; I < N)
    Y[I] += 0.3f * X[I];
}

// Two rows share the load of B.
// IR-LABEL: define {{.*}} @_Z7product{{[0-9]+}}__gpuopt_plain_merge_y2_
// IR-COUNT-3: load float
// IR-NOT:     load float
// IR-COUNT-2: @llvm.fma
//
// RUN-AS-COUNT-2: variants: plain.merge-x4{{.*}} plain.merge-y2{{.*}}
KERNEL product(float *C, float *A, float *B, int Rows, int Columns, int N) {
  int I = THREAD_Y, J = THREAD_X;
  if (I >= Rows || J >= Columns)
    return;
  float Sum = 0;
  for (int K = 0; K < N; K++)
    Sum += A[I * N + K] * B[K * Columns + J];
  C[I * Columns + J] = Sum;
}

// The last lane repeats another, and must not add twice.
// RUN-AS: variants: plain.merge-x4
// CHECK-DAG: merge.cu:[[#@LINE+2]]:{{.*}} added the variant 'plain.merge-x4'
// CHECK-DAG: no variant 'plain.adjacent4': an access could not be widened
KERNEL branches(float *A, float *B, int *Kind) {
  int I = THREAD_X;
  if (Kind[I] > 1)
    A[I] += 1;
  else if (Kind[I] && B[I] > 0)
    B[I] = A[I] / B[I];
}

// RUN-AS: variants: plain.merge-x4
// CHECK: no variant 'plain.adjacent4': the kernel uses its x indices for more than a global index
KERNEL extent(int *Out) { Out[THREAD_X] = gridDim.x * 100 + blockIdx.x; }

// RUN-AS-NOT: variants:{{.*}}
KERNEL ragged(float *A, int *Ends) {
  // CHECK: no variant 'plain.merge-x4': merged threads would run a loop differently
  for (int K = 0; K < Ends[THREAD_X]; K++)
    A[THREAD_X] += 1;
}

// The lanes meet again before the exit, but in different iterations.
// CHECK: merge.cu:[[#@LINE+1]]:{{.*}} no variant 'plain.merge-x4': merged threads would run a loop differently
KERNEL retry(float *A, int *Skip, int N) {
  int I = THREAD_X;
  for (int K = 0;; K++) {
    if (K >= Skip[I]) {
      A[I] += 1;
      if (N == 3)
        break;
    }
    A[I] -= 3;
  }
}

struct Table {
  int Cells[4];
};

// CHECK: merge.cu:[[#@LINE+1]]:{{.*}} no variant 'plain.merge-x4': the kernel uses local memory
KERNEL ownCopy(int *Out, Table T, int K) {
  T.Cells[THREAD_X & 3] = 9;
  Out[THREAD_X] = T.Cells[K];
}

// CHECK: no variant 'plain.merge-x4': the kernel contains a barrier
KERNEL barrier(float *A) {
  A[THREAD_X] = 1;
  __syncthreads();
  A[THREAD_X ^ 1] += 1;
}

// CHECK: no variant 'plain.merge-x4': the kernel asks where it runs
KERNEL lane(int *Out) { Out[THREAD_X] = __nvvm_read_ptx_sreg_laneid(); }

// With many registers, the merged blocks are split as well.
// RUN: %variants=plain.merge-y2.r128
// RUN: %exec 'a=f32[4096] b=f32[4096] c=f32[4096]' 'product<<<(2,3),(32,32)>>>(c, a, b, 60, 61, 3)' \
// RUN:   | FileCheck %s --check-prefix=LARGE
// LARGE: variants: plain.merge-y2.r128

// The lanes past the grid's end repeat the last one, and must not load what it stores.
// RUN: %variants=plain.merge-x4
// RUN: %exec 'a=f32[10] b=f32[10] k=i32[10]:1' 'take<<<5,2>>>(a, b, k)' | FileCheck %s --check-prefix=TAKE
// TAKE: variants: plain.merge-x4
KERNEL take(float *From, float *To, const int *Wanted) {
  int I = THREAD_X;
  if (Wanted[I]) {
    float Old = From[I];
    From[I] = 0;
    To[I] = Old;
  }
}
