// Kernels whose loops cannot be spread over blocks.
//
// RUN: %variants=plain.spread
// RUN: FileCheck %s --implicit-check-not='added the variant' < %t.remarks
// RUN: %exec 'y=i32[8]:0 x=i32[8]:iota' \
// RUN:   'result<<<1,1>>>(y, x, 8) print(y)' 'twoLoops<<<1,1>>>(y, x, 8) print(x)' \
// RUN:   | FileCheck %s --check-prefix=EXEC --match-full-lines

// Each block would store the value of its own last iteration.
// EXEC: y: 7 1 2 3 4 5 6 7
// CHECK: spread.cu:[[#@LINE+1]]:1: remark: no variant 'plain.spread': the loop has a result
KERNEL result(int *Y, const int *X, int N) {
  int Last = 0;
  for (int J = 0; J < N; J++)
    Y[J] = Last = X[J];
  *Y = Last;
}

// The second loop starts with what the first one writes last.
// EXEC: x: 8 7 6 5 4 3 2 1
// CHECK: spread.cu:[[#@LINE+1]]:1: remark: no variant 'plain.spread': the kernel is not one loop
KERNEL twoLoops(int *Y, int *X, int N) {
  for (int J = 0; J < N; J++)
    Y[J] = X[J] + 1;
  for (int J = 0; J < N; J++)
    X[J] = Y[N - 1 - J];
}
