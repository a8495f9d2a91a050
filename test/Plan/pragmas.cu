// The user's choice of unrolling stays; speculation still applies.
//
// RUN: %both -mllvm -gpuopt-ptxas=none -mllvm -gpuopt-force-unroll=4
// RUN: FileCheck %s < %t.remarks
// RUN: %exec 'y=f32[1] x=f32[24]' 'counted<<<1,1>>>(y, x, 24)' 'rolled<<<1,1>>>(y, x, 24)' \
// RUN:   'open<<<1,1>>>(y, x, 24)' | FileCheck %s --check-prefix=RUN-AS --match-full-lines

// RUN-AS: ran: fast
KERNEL counted(float *Y, float *X, int N) {
  // CHECK: pragmas.cu:[[#@LINE+2]]:3: remark: not unrolled: a pragma or an earlier pass has settled its unrolling
#pragma unroll 3
  for (int J = 0; J < N; J++)
    *Y += X[J];
}

// RUN-AS: ran: fast
KERNEL rolled(float *Y, float *X, int N) {
  // CHECK: pragmas.cu:[[#@LINE+2]]:3: remark: not unrolled: a pragma
#pragma nounroll
  for (int J = 0; J < N; J++)
    *Y += X[J];
}

// RUN-AS: ran: batch fast wide
KERNEL open(float *Y, float *X, int N) {
  // CHECK: pragmas.cu:[[#@LINE+2]]:3: remark: unrolled by 4
#pragma unroll
  for (int J = 0; J < N; J++)
    *Y += X[J];
}
