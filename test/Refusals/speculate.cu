// Nests that no guard in front of them can free of aliasing.
//
// RUN: %both -mllvm -gpuopt-ptxas=none -mllvm -gpuopt-force-unroll=2
// RUN: FileCheck %s < %t.remarks
// RUN: %exec 'a=i32[8]:1 n=i32[1]:4 first=i32[2]:0' \
// RUN:   'alwaysOverlaps<<<1,1>>>(a) print(a)' 'oneArray<<<1,1>>>(a, 2, 8) print(a)' \
// RUN:   'storedBound<<<1,1>>>(a+4, a, n, n, first, 2) print(a)' \
// RUN:   | FileCheck %s --check-prefix=EXEC --match-full-lines

// The sum is among its own terms.
// EXEC: a: 1 1 1 12 1 1 1 1
KERNEL alwaysOverlaps(int *A) {
  // CHECK: speculate.cu:[[#@LINE+2]]:3: remark: not speculated on: its run-time check could never pass
#pragma nounroll
  for (int J = 0; J < 8; J++)
    A[3] += A[J];
}

// EXEC: a: 9 26 1 1 1 1 1 1
KERNEL oneArray(int *A, int Rows, int N) {
  // CHECK: speculate.cu:[[#@LINE+1]]:3: remark: not speculated on: two accesses range over one array (at {{.*}}speculate.cu:[[#@LINE+3]]
  for (int I = 0; I < Rows; I++)
    for (int J = 0; J < N; J++)
      A[I] += A[J];
}

// The first row's scatter lengthens the second row until it reaches its own
// sum, so a guard for the nest must not rely on the length.
// EXEC: a: 1 1 1 1 5 20 1 1
KERNEL storedBound(int *Y, const int *X, const int *Length, int *Out,
                   const int *Where, int Rows) {
  // CHECK: speculate.cu:[[#@LINE+1]]:3: remark: not speculated on: the addresses of an access cannot be bounded beforehand
  for (int I = 0; I < Rows; I++) {
    int N = *Length;
    for (int J = 0; J < N; J++)
      Y[I] += X[J];
    Out[Where[I]] = N + 2;
  }
}
