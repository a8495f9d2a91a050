// Kernels whose threads cannot run as one.
//
// RUN: %variants=plain.merge-x2,plain.adjacent4
// RUN: FileCheck %s < %t.remarks
// RUN: %exec 'y=i32[8]:0 x=i32[8]:iota pairs=i32[16]:0' \
// RUN:   'calls<<<4,2>>>(y) print(y)' 'copies<<<4,2>>>(pairs, x, 8) print(pairs)' \
// RUN:   'irreducible<<<4,2>>>(y, 20) print(y)' 'skipsOne<<<4,2>>>(y, x, 2) print(y)' \
// RUN:   'spins<<<2,2>>>(y, x) print(y)' 'switches<<<4,2>>>(y, x) print(y)' \
// RUN:   | FileCheck %s --check-prefix=EXEC --match-full-lines

// The callee would see the merged grid.
static __device__ __attribute__((noinline, const)) int block() {
  return blockIdx.x;
}

// EXEC: y: 0 0 1 1 2 2 3 3
// CHECK: merge.cu:[[#@LINE+1]]:1: remark: no variant 'plain.merge-x2': the kernel makes a call (at {{.*}}merge.cu:[[#@LINE+1]]
KERNEL calls(int *Y) { Y[THREAD_X] = block(); }

// EXEC: pairs: 0 1 0 1 1 2 1 2 2 3 2 3 3 4 3 4
// CHECK: merge.cu:[[#@LINE+1]]:1: remark: no variant 'plain.merge-x2': the kernel copies or fills memory in bulk (at {{.*}}merge.cu:[[#@LINE+2]]
KERNEL copies(int *Y, const int *X, int Bytes) {
  __builtin_memcpy(Y + 2 * THREAD_X, X + blockIdx.x, Bytes);
}

// EXEC: y: 21 22 34 21 34 38 30 34
// CHECK: merge.cu:[[#@LINE+1]]:1: remark: no variant 'plain.merge-x2': the kernel has irreducible control flow
KERNEL irreducible(int *Y, int N) {
  int I = THREAD_X, V = I;
  if (I & 2)
    goto Second;
First:
  V += 3;
  if (V > N)
    goto Done;
Second:
  V *= 2;
  if (V <= N)
    goto First;
Done:
  Y[I] = V;
}

// The first and the last of four neighbours pass, but not all between them.
// EXEC: y: 1 2 0 4 5 6 7 8
// CHECK: merge.cu:[[#@LINE+1]]:1: remark: no variant 'plain.adjacent4': the kernel tests more than its index against a size (at {{.*}}merge.cu:[[#@LINE+3]]
KERNEL skipsOne(int *Y, const int *X, int Skipped) {
  int I = THREAD_X;
  if (I != Skipped)
    Y[I] = X[I] + 1;
}

// EXEC: y: 1 1 1 1 0 0 0 0
// CHECK: merge.cu:[[#@LINE+1]]:1: remark: no variant 'plain.merge-x2': merged threads would part and never meet again (at {{.*}}merge.cu:[[#@LINE+3]]
KERNEL spins(int *Y, const int *X) {
  int I = THREAD_X;
  if (X[I] > 3)
    for (;;)
      Y[I] = X[Y[I]];
  Y[I] = 1;
}

// EXEC: y: 0 5 7 0 0 -3 0 0
// CHECK: merge.cu:[[#@LINE+1]]:1: remark: no variant 'plain.merge-x2': merged threads would part in a switch, or jump into each other's branches (at {{.*}}merge.cu:[[#@LINE+3]]
KERNEL switches(int *Y, const int *X) {
  int I = THREAD_X;
  switch (X[I]) {
  case 1:
    Y[I] = X[0] + 5;
    break;
  case 2:
    Y[I] += 7;
    break;
  case 5:
    Y[I] -= X[3];
  }
}
