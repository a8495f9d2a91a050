// Threads that depend on each other compute what they would on a GPU.
//
// RUN: %device -O1 -S -emit-llvm %s -o %t.ll
// RUN: gpuopt-exec %t.ll %t.ll 'a=i32[8]:iota' \
// RUN:   'reverse<<<2,4,16>>>(a) print(a)' \
// RUN:   'shuffles<<<1,64>>>(a) print(a)' \
// RUN:   'votes<<<1,40>>>(a) print(a)' \
// RUN:   'flag=i32[1]:0 spin<<<2,1>>>(a, flag) print(a)' \
// RUN:   'lock<<<2,3>>>(a, flag) print(a)' \
// RUN:   | FileCheck %s --match-full-lines

// Each block has its own shared memory.
// CHECK: a: 30 21 12 3 74 65 56 47
KERNEL reverse(int *A) {
  __shared__ int Fixed[4];
  extern __shared__ int Dynamic[];
  Fixed[threadIdx.x] = 10 * A[THREAD_X];
  __syncthreads();
  Dynamic[3 - threadIdx.x] = A[THREAD_X];
  asm volatile("bar.sync 0;" ::: "memory");
  A[THREAD_X] = Fixed[3 - threadIdx.x] + Dynamic[3 - threadIdx.x];
}

// CHECK: a: 35 39 41 43 40 42 1520 7
KERNEL shuffles(int *A) {
  int T = threadIdx.x;
  int SegmentsOf8 = 24 << 8;
  int Results[] = {__nvvm_shfl_sync_idx_i32(-1, T, 3, 31),
                   __nvvm_shfl_sync_up_i32(-1, T, 2, 0),
                   __nvvm_shfl_sync_up_i32(-1, T, 2, SegmentsOf8),
                   __nvvm_shfl_sync_down_i32(-1, T, 2, 31),
                   __nvvm_shfl_sync_bfly_i32(-1, T, 1, 31),
                   __nvvm_shfl_sync_idx_i32(-1, T, 2, SegmentsOf8 | 31),
                   __nvvm_redux_sync_add(T, -1)};
  if (T == 41)
    for (int I = 0; I < 7; ++I)
      A[I] = Results[I];
}

// Threads that have exited are not waited for.
// CHECK: a: 10 0 1 1 5 3 3 7
KERNEL votes(int *A) {
  unsigned T = threadIdx.x;
  if (T >= 36)
    return;
  int Results[] = {static_cast<int>(__nvvm_vote_ballot_sync(-1, T & 1)),
                   __nvvm_vote_all_sync(-1, T & 1),
                   __nvvm_vote_any_sync(-1, T & 1),
                   __nvvm_vote_uni_sync(-1, T < 32),
                   static_cast<int>(__nvvm_match_any_sync_i32(-1, T & 1)),
                   __nvvm_bar0_popc(T < 3)};
  if (T >= 34)
    return;
  A[6] = __nvvm_activemask();
  if (T == 32)
    for (int I = 0; I < 6; ++I)
      A[I] = Results[I];
}

// The first block waits for the second.
// CHECK: a: 42 42 2 3 4 5 6 7
KERNEL spin(volatile int *A, volatile int *Flag) {
  if (blockIdx.x == 0) {
    while (!*Flag)
      ;
    A[0] = A[1];
    return;
  }
  A[1] = 42;
  __nvvm_membar_gl();
  *Flag = 1;
}

// CHECK: a: 6 1 2 3 4 5 6 7
KERNEL lock(volatile int *A, int *Lock) {
  while (__nvvm_atom_cas_gen_i(Lock, 0, 1))
    ;
  *A = *A + 1;
  __nvvm_atom_xchg_gen_i(Lock, 0);
}
