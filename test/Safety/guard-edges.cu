// Inputs on which a guard that is off by a little would pass wrongly.
//
// RUN: %both -mllvm -gpuopt-ptxas=none -mllvm -gpuopt-force-unroll=4 -mllvm -gpuopt-disable=wide
// RUN: %exec 'a=f32[64] b=f32[16] n=i32[1]:4 zero=i32[12]:0 late=i32[4]:{9,9,9,2}' \
// RUN:   'wrapsBelowZero<<<1,1>>>(a+1, a-4294967294, 0, 2, 8)' \
// RUN:   'readsOwnStore<<<1,1>>>(a, a, b, 8)' \
// RUN:   'twoChains<<<1,1>>>(a+8, a+5, 12)' 'twoChains<<<1,1>>>(a+8, a+11, 12)' \
// RUN:   'twoChains<<<1,1>>>(a+8, a+32, 12)' \
// RUN:   'boundGrows<<<1,1>>>(a+8, a, n, n, zero)' 'lateConflict<<<1,1>>>(a, a, late, 4)' \
// RUN:   | FileCheck %s --match-full-lines --implicit-check-not=differ

// The first two indices are just under 2^32, not just under zero.
// CHECK: ran: fallback
KERNEL wrapsBelowZero(float *Y, float *X, unsigned First, unsigned Few,
                      unsigned N) {
  for (unsigned J = 0; J < N; J++) {
    *Y += 1;
    if (J < Few)
      *Y += X[First + J - 2];
  }
}

// Equal pointers are safe only if an iteration reads before it writes.
// CHECK: ran: remainder
KERNEL readsOwnStore(float *Y, float *X, float *Z, int N) {
  for (int J = 0; J < N; J++) {
    Y[J] = 3;
    Z[2 * J] = X[J];
  }
}

// Either chain may run into the other.
// CHECK: ran: remainder
// CHECK: ran: remainder
// CHECK: ran: batch
KERNEL twoChains(float *Y, float *Z, int N) {
  for (int J = 0; J < N; J++) {
    Y[J + 1] = Y[J] + 1;
    Z[J + 1] = Z[J] + 2;
  }
}

// A scatter raises the bound, and the longer walk reaches the sum.
// CHECK: ran: nothing
KERNEL boundGrows(float *Sum, float *X, int *Count, int *Out, int *Index) {
  for (int J = 0; J < *Count; J++) {
    *Sum += X[J];
    Out[Index[J]] = 12;
  }
}

// Only the last load of the batch meets a store, the one just before it.
// CHECK: ran: batch optimistic recovery
KERNEL lateConflict(float *Y, float *X, int *Index, int N) {
  for (int J = 0; J < N; J++)
    Y[J] = X[Index[J]] + 1;
}
