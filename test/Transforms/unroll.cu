// RUN: %simplified | %opt -passes=gpuopt-unroll -gpuopt-force-unroll=4 -gpuopt-disable=wide -S | FileCheck %s --check-prefix=IR
// RUN: %both -mllvm -gpuopt-ptxas=none -mllvm -gpuopt-force-unroll=4 -mllvm -gpuopt-disable=wide
// RUN: FileCheck %s < %t.remarks
// RUN: %exec 'a=f32[200]' \
// RUN:   'map<<<1,1>>>(a, a+100, 8)' 'map<<<1,1>>>(a, a+100, 9)' 'map<<<1,1>>>(a, a+100, 3)' \
// RUN:   'map<<<1,1>>>(a, a, 8)' 'map<<<1,1>>>(a, a+1, 8)' \
// RUN:   'map<<<1,1>>>(a+1, a, 8)' 'map<<<1,1>>>(a+3, a, 8)' 'map<<<1,1>>>(a+4, a, 8)' \
// RUN:   'recurrence<<<1,3>>>(a, a+100, 3, 9)' 'recurrence<<<1,1>>>(a, a+100, 0, 9)' \
// RUN:   'recurrence<<<1,1>>>(a+50, a+150, -2, 9)' \
// RUN:   'window<<<1,1>>>(a, a+100, 8)' 'window<<<1,1>>>(a+1, a, 8)' \
// RUN:   'gridStride<<<2,4>>>(a, a+100, 64)' 'gridStride<<<2,4>>>(a, a+100, 8)' \
// RUN:   'downwards<<<1,1>>>(a+1, a, 8)' 'downwards<<<1,1>>>(a, a+1, 8)' \
// RUN:   'pointers<<<1,1>>>(a, a+8, a+100)' \
// RUN:   | FileCheck %s --check-prefix=RUN-AS --match-full-lines --implicit-check-not=differ

// IR-LABEL: @map(
// IR:         batch:
// IR-COUNT-4:   load float
// IR-COUNT-4:   store float
//
// Whole batches; one iteration more; too few for a batch.
// RUN-AS: ran: batch
// RUN-AS: ran: batch remainder
// RUN-AS: ran: remainder
// In place, and reading ahead of the stores.
// RUN-AS: ran: batch
// RUN-AS: ran: batch
// Reading what was stored one, three and four iterations before.
// RUN-AS: ran: remainder
// RUN-AS: ran: remainder
// RUN-AS: ran: batch
KERNEL map(float *Y, float *X, int N) {
  // CHECK: unroll.cu:[[#@LINE+1]]:3: remark: unrolled by 4 (as forced): about {{[0-9]+}} of 32 registers, 100% occupancy
  for (int J = 0; J < N; J++)
    Y[J] = X[J] + 1;
}

// One load of Y for the batch; the other three come from its stores.
// IR-LABEL: @recurrence(
// IR:         batch:
// IR-COUNT-5:   load float
// IR-NOT:       load
// IR:           br i1
//
// RUN-AS: launch: recurrence{{.*}}
// RUN-AS: ran: batch
// RUN-AS: ran: remainder
// RUN-AS: ran: remainder
KERNEL recurrence(float *Y, float *X, int Pitch, int N) {
  for (int J = 1; J < N; J++)
    Y[J * Pitch + THREAD_X] =
        Y[(J - 1) * Pitch + THREAD_X] + X[J * Pitch + THREAD_X];
}

// Six cells serve twelve loads.
// IR-LABEL: @window(
// IR:         batch:
// IR-COUNT-6:   load float
// IR-NOT:       load
// IR:           br i1
//
// RUN-AS: launch: window{{.*}}
// RUN-AS: ran: batch
// RUN-AS: ran: remainder
KERNEL window(float *Y, float *X, int N) {
  for (int J = 0; J < N; J++)
    Y[J] = X[J] + X[J + 1] + X[J + 2];
}

// RUN-AS: launch: gridStride{{.*}}
// RUN-AS: ran: batch
// RUN-AS: ran: remainder
KERNEL gridStride(float *Y, float *X, size_t N) {
  for (size_t I = THREAD_X; I < N; I += blockDim.x * gridDim.x)
    Y[I] += X[I];
}

// RUN-AS: launch: downwards{{.*}}
// RUN-AS: ran: batch
// RUN-AS: ran: remainder
KERNEL downwards(float *Y, float *X, int N) {
  for (int J = N - 1; J >= 0; J--)
    Y[J] = X[J] + 1;
}

// RUN-AS: launch: pointers{{.*}}
// RUN-AS: ran: batch
KERNEL pointers(float *First, float *Last, float *Out) {
  while (First != Last)
    *Out++ = *First++ + 1;
}

// IR-LABEL: @chase(
// IR-NOT: batch
// IR: {{^}}}
KERNEL chase(int *Next, int *Out) {
  // CHECK: unroll.cu:[[#@LINE+1]]:3: remark: not unrolled: the trip count is not known on entry
  for (int J = *Next; J >= 0; J = Next[J])
    Out[J] = 1;
}

KERNEL tooClose(float *Y, int N) {
  float Private[40] = {};
  // CHECK: unroll.cu:[[#@LINE+1]]:3: remark: not unrolled: only full unrolling can keep its private array in registers
  for (int J = 0; J < 4000; J++)
    Private[J % 40] += Y[J];
  *Y = Private[N];
}
