// No load or store is added that the original would not have made.
//
// RUN: %both -mllvm -gpuopt-ptxas=none -mllvm -gpuopt-force-unroll=4
// RUN: FileCheck %s < %t.remarks
// RUN: %exec 's=f32[6]:{1,2,3,4,5,0} y=f32[16] x=f32[16] none=i32[16]:0 some=i32[16]:iota(6,-1)' \
// RUN:   'search<<<1,1>>>(y, s, 1000)' 'conditionalSum<<<1,1>>>(null, x, none, 16)' \
// RUN:   'conditionalSum<<<1,1>>>(y, x, some, 16)' 'conditionalLoad<<<1,1>>>(y, s, some, 16)' \
// RUN:   'conditionalLoad<<<1,1>>>(y, null, none, 16)' 'conditionalLoad<<<1,1>>>(null, null, null, 0)' \
// RUN:   'asserting<<<1,1>>>(y, s, 6)' \
// RUN:   | FileCheck %s --check-prefix=RUN-AS --match-full-lines

// The exit, not the count, protects the end of the buffer.
// RUN-AS:      launch: search{{.*}}
// RUN-AS-NEXT: ran: nothing
// RUN-AS-NEXT: results: same
KERNEL search(float *Sum, float *X, int N) {
  // CHECK: faults.cu:[[#@LINE+1]]:3: remark: not unrolled: the loop can exit early
  for (int J = 0; J < N && X[J] != 0; J++)
    *Sum += X[J];
}

// RUN-AS-COUNT-2: ran: batch wide
KERNEL conditionalSum(float *Sum, float *X, int *Mask, int N) {
  for (int J = 0; J < N; J++)
    if (Mask[J] > 0)
      *Sum += X[J];
}

// RUN-AS-COUNT-2: ran: batch wide
// RUN-AS:         ran: nothing
KERNEL conditionalLoad(float *Y, float *X, int *Mask, int N) {
  for (int J = 0; J < N; J++)
    Y[J] = Mask[J] > 0 ? X[J] : 0;
}

// RUN-AS: trapped
KERNEL asserting(float *Sum, float *X, int N) {
  // CHECK: faults.cu:[[#@LINE+1]]:3: remark: not unrolled: the loop can exit early
  for (int J = 0; J < N; J++) {
    if (X[J] == 0)
      __builtin_trap();
    *Sum += X[J];
  }
}
