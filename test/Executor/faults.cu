// Each check fails when a kernel is broken in the way that it looks for.
//
// RUN: %device -O1 -S -emit-llvm %s -DBROKEN=0 -o %t.good.ll
// RUN: %device -O1 -S -emit-llvm %s -DBROKEN=1 -o %t.bad.ll
// DEFINE: %{launches} = -max-steps=10000 'a=i32[8]:iota b=i8[3]@1 flag=i32[1]:0' \
// DEFINE:   'value<<<1,1>>>(a) variable<<<1,1>>>()' \
// DEFINE:   'read<<<1,1>>>(a, b, 2, 1) read<<<1,1>>>(a, b, 0, -1)' \
// DEFINE:   'read<<<1,1>>>(a, b, 0, 0x100000000000)' \
// DEFINE:   'local<<<1,1>>>(a, 3) shared<<<1,4,16>>>(a) space<<<1,1>>>(a)' \
// DEFINE:   'wide<<<1,1>>>(a, a+1) rewrite<<<1,1>>>(a) steal<<<1,2>>>(a)' \
// DEFINE:   'cached<<<1,2>>>(a) barrier<<<1,2>>>(a) shuffle<<<1,2>>>(a)' \
// DEFINE:   'mask<<<1,2>>>() count<<<1,32>>>() spin<<<2,1>>>(flag)' \
// DEFINE:   'divide<<<1,1>>>(a, 0) assume<<<1,1>>>(a, 0) trap<<<1,1>>>()' \
// DEFINE:   'say<<<1,1>>>()'
// RUN: gpuopt-exec %t.good.ll %t.good.ll %{launches}
// RUN: not gpuopt-exec %t.good.ll %t.bad.ll %{launches} \
// RUN:   | FileCheck %s --implicit-check-not=results:

// A fault of the original is not blamed on the optimiser.
// RUN: not gpuopt-exec %t.good.ll %t.good.ll 'value<<<1,1>>>(null)' \
// RUN:   | FileCheck %s --check-prefix=ORIGINAL
// ORIGINAL: results: original kernel fails: {{.*}} outside every buffer

// CHECK: results: differ: a[5] is 8 but should be 7
KERNEL value(int *A) { A[5] = 7 + BROKEN; }

// CHECK: results: differ: Variable[0] is -0 but should be 0
__device__ float Variable;
KERNEL variable() { Variable = BROKEN ? -0.0F : 0.0F; }

// CHECK: results: optimised kernel fails: thread 0 of block 0 reads 1 byte at byte 3 of b: out of bounds, at '{{.*}} = load i8, {{.*}}' in read
// CHECK: results: {{.*}} reads 1 byte at byte -1 of b: out of bounds
// CHECK: results: {{.*}} reads 1 byte outside every buffer: out of bounds
KERNEL read(int *A, char *B, long I, long Error) { *A = B[I + BROKEN * Error]; }

// CHECK: results: {{.*}} reads 4 bytes outside every buffer: out of bounds, {{.*}} in local
KERNEL local(int *A, int I) {
  int Local[] = {A[0], A[1], A[2], A[3]};
  *A = Local[I + BROKEN];
}

// CHECK: results: {{.*}} thread 3 of block 0 reads 4 bytes at byte 16 of dynamic shared memory: out of bounds
KERNEL shared(int *A) {
  extern __shared__ int Tile[];
  A[threadIdx.x] = Tile[threadIdx.x + BROKEN];
}

// CHECK: results: {{.*}} of a: wrong address space
KERNEL space(int *A) {
  *(__attribute__((address_space(1 + 2 * BROKEN))) int *)(size_t)A = 1;
}

// CHECK: results: {{.*}} reads 16 bytes at byte 4 of a: misaligned
KERNEL wide(int *Out, int *In) {
  typedef int Four __attribute__((vector_size(16), aligned(BROKEN ? 16 : 4)));
  *reinterpret_cast<Four *>(Out) = *reinterpret_cast<Four *>(In);
}

// These two leave the same memory as the original.
// CHECK: results: {{.*}} writes 8 bytes at byte 0 of a: not written by this thread
KERNEL rewrite(int *A) {
  if (BROKEN)
    *reinterpret_cast<long *>(A) = 1L << 32 | 9;
  else
    *A = 9;
}

// CHECK: results: {{.*}} thread 0 of block 0 writes 4 bytes at byte 4 of a: not written by this thread
KERNEL steal(int *A) { A[threadIdx.x ^ BROKEN] = 9; }

// CHECK: results: {{.*}} invariant load of memory that the kernel writes
KERNEL cached(int *A) {
  A[threadIdx.x] = 9;
  __syncthreads();
  int *Other = A + (threadIdx.x ^ 1);
  A[2 + threadIdx.x] = BROKEN ? __nvvm_ldg_i(Other) : *Other;
}

// Duplicates a convergent operation under a guard that differs between threads.
#define VERSIONED(OPERATION)                                                   \
  if (BROKEN && threadIdx.x) {                                                 \
    asm volatile("membar.cta;");                                               \
    OPERATION;                                                                 \
    asm volatile("membar.cta;");                                               \
  } else {                                                                     \
    OPERATION;                                                                 \
  }

// CHECK: results: {{.*}} threads wait at different call sites: thread 0 {{.*}}barrier{{.*}}, and thread 1
KERNEL barrier(int *A){VERSIONED(__syncthreads())}

// CHECK: results: {{.*}} threads wait at different call sites: thread 0 {{.*}}shfl{{.*}}, and thread 1
KERNEL shuffle(int *A){VERSIONED(__nvvm_shfl_sync_bfly_i32(3, *A, 1, 31))}

// CHECK: results: {{.*}} thread 1 of block 0 is not in its own member mask
KERNEL mask() {
  __nvvm_bar_warp_sync(BROKEN ? 1 : 3);
}

// CHECK: results: {{.*}} deadlock: thread 0 of block 0 waits at
KERNEL count() { __nvvm_barrier_sync_cnt(1, BROKEN ? 64 : 32); }

// CHECK: results: {{.*}} thread 0 of block 0 exceeds the step limit
KERNEL spin(volatile int *Flag) {
  if (blockIdx.x)
    *Flag = !BROKEN;
  else
    while (!*Flag)
      ;
}

// CHECK: results: {{.*}} divides by zero
KERNEL divide(int *A, int Zero) { *A /= Zero + !BROKEN; }

// CHECK: results: {{.*}} breaks an assumption
KERNEL assume(int *A, int Zero) {
  __builtin_assume(Zero >= BROKEN);
  *A = Zero;
}

// CHECK: results: differ: only the optimised kernel traps
KERNEL trap() {
  if (BROKEN)
    __builtin_trap();
}

// CHECK: results: differ: the output is '1' but should be '0'
extern "C" __device__ int printf(const char *, ...);
KERNEL say() { printf("%d", BROKEN); }
