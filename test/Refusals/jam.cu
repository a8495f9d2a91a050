// Nests whose inner loops cannot run as one.
//
// RUN: %both -mllvm -gpuopt-ptxas=none -mllvm -gpuopt-force-jam=2
// RUN: FileCheck %s --implicit-check-not='loops jammed' < %t.remarks
// RUN: %exec 'y=i32[4]:0 a=i32[16]:{1,0,9,9,1,2,3,0} b=i32[4]:iota m=i32[4]:{1,0,0,0}' \
// RUN:   'uncounted<<<1,1>>>(y, a, 4) print(y)' \
// RUN:   'conditional<<<1,1>>>(y, b, m, 4, 4) print(y)' \
// RUN:   'twoInner<<<1,1>>>(y, a, 4, 4) print(y)' \
// RUN:   | FileCheck %s --check-prefix=EXEC --match-full-lines

// Each row ends at a zero of its own.
// EXEC: y: 1 6 1 6
KERNEL uncounted(int *__restrict__ Y, const int *A, int Rows) {
  // CHECK: jam.cu:[[#@LINE+1]]:3: remark: not jammed: the inner trip count is not known on entry
  for (int I = 0; I < Rows; I++) {
    int Sum = 0;
    for (int J = 4 * I; A[J]; J++)
      Sum += A[J];
    Y[I] = Sum;
  }
}

// Only the first row exists.
// EXEC: y: 6 0 0 0
KERNEL conditional(int *__restrict__ Y, const int *A, const int *Mask, int Rows,
                   int N) {
  // CHECK: jam.cu:[[#@LINE+1]]:3: remark: not jammed: the inner loop is under a condition
  for (int I = 0; I < Rows; I++) {
    int Sum = 0;
    if (Mask[I] && A[I * N] == 0)
      for (int J = 0; J < N; J++)
        Sum += A[I * N + J];
    Y[I] = Sum;
  }
}

// The second loop needs the whole sum of the first.
// EXEC: y: 2 3 2 3
KERNEL twoInner(int *__restrict__ Y, const int *A, int Rows, int N) {
  // CHECK: jam.cu:[[#@LINE+1]]:3: remark: not jammed: the loop has more than one inner loop
  for (int I = 0; I < Rows; I++) {
    int Sum = 0, Large = 0;
    for (int J = 0; J < N; J++)
      Sum += A[I * N + J];
    for (int J = 0; J < N; J++)
      Large += A[I * N + J] * 8 > Sum;
    Y[I] = Large;
  }
}
