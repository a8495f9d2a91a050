// Inlining must not let `__restrict__` hide what other threads write.
//
// RUN: %device -O3 -S -emit-llvm -fno-discard-value-names %s -mllvm -inline-threshold=-1000 -o %t.plain.ll
// RUN: %opt -passes=gpuopt-inline,gpuopt-specialize -S %t.plain.ll -o %t.ll
// RUN: FileCheck %s < %t.ll
// RUN: %exec 'a=i32[4]:iota b=i32[4]:iota(5,1)' 'barrier<<<1,2>>>(a, b) print(a)' | FileCheck %s --check-prefix=RUN-AS
// RUN-AS: a: 0 6 5 3

static __device__ void exchange(int *Cells, const int *In) {
  int Before = Cells[1];
  __syncthreads();
  if (threadIdx.x == 1)
    __builtin_memcpy(Cells + threadIdx.x, In + 1, sizeof(int));
  __syncthreads();
  if (threadIdx.x == 0)
    Cells[2] = Cells[1] - Before;
}

// CHECK-LABEL: @barrier(
// CHECK-NOT:   noalias
// CHECK-SAME:  %Cells, ptr noalias {{.*}}readonly {{.*}}%In)
KERNEL barrier(int *__restrict__ Cells, const int *__restrict__ In) {
  exchange(Cells, In);
}

static __device__ int change(const int *Cell, int *Flag) {
  int Before = *Cell;
  return __atomic_load_n(Flag, __ATOMIC_ACQUIRE) ? *Cell - Before : 0;
}

// CHECK-LABEL: @acquire(
// CHECK-NOT:   noalias
// CHECK:       load i32, ptr %Cell
// CHECK:       load atomic
// CHECK:       load i32, ptr %Cell
KERNEL acquire(const int *__restrict__ Cell, int *Flag) {
  Flag[1] = change(Cell, Flag);
}

static __device__ __attribute__((noinline)) int peek(const int *Cell) {
  return Cell[threadIdx.x];
}

// CHECK-LABEL: @callee(
// CHECK-NOT:   _gpuopt
// CHECK:       ret void
KERNEL callee(const int *__restrict__ Cell, int *Flag) {
  if (__atomic_load_n(Flag, __ATOMIC_ACQUIRE))
    Flag[1] = peek(Cell);
}
