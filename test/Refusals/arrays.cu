// Private arrays that stay on the stack.
//
// RUN: %both -mllvm -gpuopt-ptxas=none
// RUN: FileCheck %s --implicit-check-not='unrolled completely' < %t.remarks
// RUN: %exec 'y=i32[1] x=i32[8]:{3,1,4,0,5,9,2,6}' \
// RUN:   'unknownLength<<<1,1>>>(y, x) print(y)' 'escapes<<<1,1>>>(y, x) print(y)' \
// RUN:   | FileCheck %s --check-prefix=EXEC --match-full-lines

// EXEC: y: 4
// CHECK: arrays.cu:[[#@LINE+1]]:1: remark: array left on the stack: a loop of unknown length indexes it (at {{.*}}arrays.cu:[[#@LINE+4]]
KERNEL unknownLength(int *Y, const int *X) {
  int Ring[4] = {};
  for (unsigned J = 0; X[J]; J++)
    Ring[J % 4] += X[J];
  *Y = Ring[2];
}

// CHECK: arrays.cu:[[#@LINE+1]]:1: remark: array left on the stack: a pragma or an earlier pass has settled the unrolling of a loop that indexes it (at {{.*}}arrays.cu:[[#@LINE+5]]
KERNEL keptRolled(int *Y, const int *X) {
  int Ring[4] = {};
#pragma nounroll
  for (unsigned J = 0; J < 8; J++)
    Ring[J % 4] += X[J];
  *Y = Ring[2];
}

static __device__ __attribute__((noinline)) void bump(int *Cells, int Which) {
  Cells[Which] += 10;
}

// EXEC: y: 11
// CHECK: arrays.cu:[[#@LINE+1]]:1: remark: array left on the stack: its address is needed (at {{.*}}arrays.cu:[[#@LINE+3]]
KERNEL escapes(int *Y, const int *X) {
  int Cells[2] = {X[0], X[1]};
  bump(Cells, X[1]);
  *Y = Cells[1];
}

// CHECK: arrays.cu:[[#@LINE+1]]:1: remark: array left on the stack: unrolling the loops that index it would be too much code
KERNEL longLoop(int *Y, const int *X) {
  int Ring[4] = {};
  for (unsigned J = 0; J < 100000; J++)
    Ring[J % 4] += X[J];
  *Y = Ring[2];
}
