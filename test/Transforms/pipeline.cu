// RUN: %both -mllvm -gpuopt-ptxas=none -mllvm -gpuopt-force-unroll=4 -mllvm -gpuopt-force-pipeline -mllvm -gpuopt-disable=wide
// RUN: FileCheck %s --check-prefix=IR < %t.ll
// RUN: FileCheck %s < %t.remarks
// RUN: %exec 'x=f32[12] y=f32[40] i=i32[8]:iota' 'map<<<1,1>>>(y, x, 12)' 'map<<<1,1>>>(y, x+8, 4)' \
// RUN:   'map<<<1,1>>>(y+7, y, 24)' 'map<<<1,1>>>(y+8, y, 24)' 'gather<<<1,1>>>(y, x, i, 8)' \
// RUN:   | FileCheck %s --check-prefix=RUN-AS --match-full-lines --implicit-check-not=differ

// The loads in the loop feed the next batch, through phis.
// IR-LABEL: @map(
// IR:      phi float [ %[[#]], %[[#]] ], [ %[[NEXT:[0-9]+]], %[[#]] ]
// IR:      %[[NEXT]] = load float
//
// The last batch reads nothing past the end. A store must be two batches away.
// RUN-AS: ran: batch pipelined
// RUN-AS: ran: batch pipelined
// RUN-AS: ran: remainder
// RUN-AS: ran: batch pipelined
KERNEL map(float *Y, float *X, int N) {
  // CHECK: pipeline.cu:[[#@LINE+1]]:3: remark: unrolled by 4, loading a batch ahead
  for (int J = 0; J < N; J++)
    Y[J] = X[J] + 1;
}

// A batch that may have to be redone loads nothing ahead.
// RUN-AS: ran: batch optimistic
KERNEL gather(float *Y, float *X, int *Index, int N) {
  // CHECK: pipeline.cu:[[#@LINE+1]]:3: remark: unrolled by 4, checking each batch
  for (int J = 0; J < N; J++)
    Y[J] = X[Index[J]];
}
