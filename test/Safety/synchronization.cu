// A thread's checks justify nothing across synchronisation.
//
// RUN: %both -mllvm -gpuopt-ptxas=none -mllvm -gpuopt-force-unroll=4
// RUN: FileCheck %s < %t.remarks
// RUN: %exec 'c=f32[1] y=f32[32] x=f32[300] f=i32[1]:0' \
// RUN:   'reread<<<1,32>>>(y, c, 9)' 'betweenBarriers<<<1,32>>>(y, x, 2, 8)' \
// RUN:   'uniformShuffle<<<1,32>>>(y, x, 9)' 'guardedShuffle<<<1,32>>>(y, x, 9)' \
// RUN:   'divergentVote<<<1,32>>>(y, x, 256)' 'spinVolatile<<<2,1>>>(y, x, f, 8)' \
// RUN:   'spinAtomic<<<2,1>>>(y, x, f, 8)' \
// RUN:   | FileCheck %s --check-prefix=RUN-AS --match-full-lines --implicit-check-not=differ

// All read a cell, one writes it, all read it again. The loop is unrolled, as
// its trip count is uniform, but no load moves.
// RUN-AS: ran: batch remainder
KERNEL reread(float *Y, float *Cell, int N) {
  // CHECK: synchronization.cu:[[#@LINE+2]]:3: remark: not speculated on: the loop contains a barrier (at {{.*}}:[[#@LINE+4]]
  // CHECK: synchronization.cu:[[#@LINE+1]]:3: remark: unrolled by 4
  for (int J = 0; J < N; J++) {
    Y[threadIdx.x] += *Cell;
    __syncthreads();
    if (threadIdx.x == 0)
      *Cell += 1;
    __syncthreads();
    Y[threadIdx.x] += *Cell;
  }
}

// RUN-AS: ran: batch fast{{.*}}
KERNEL betweenBarriers(float *Y, float *X, int Rounds, int N) {
  for (int Round = 0; Round < Rounds; Round++) {
    // CHECK: synchronization.cu:[[#@LINE+1]]:5: remark: speculated
    for (int J = 0; J < N; J++)
      Y[threadIdx.x] += X[J];
    __syncthreads();
    X[threadIdx.x] = Y[threadIdx.x];
    __syncthreads();
  }
}

// RUN-AS: ran: batch remainder
KERNEL uniformShuffle(float *Y, float *X, int N) {
  float Sum = 0;
  // CHECK: synchronization.cu:[[#@LINE+1]]:3: remark: unrolled by 4
  for (int J = 0; J < N; J++)
    Sum += __nvvm_shfl_sync_bfly_f32(~0U, X[J * 32 + THREAD_X], 1, 31);
  Y[threadIdx.x] = Sum;
}

// RUN-AS: ran: nothing
KERNEL guardedShuffle(float *Y, float *X, int N) {
  // CHECK: synchronization.cu:[[#@LINE+1]]:3: remark: not unrolled: the loop contains a warp shuffle or vote, and its threads might take different versions of it
  for (int J = 0; J < N; J++)
    Y[threadIdx.x] +=
        __nvvm_shfl_sync_bfly_f32(~0U, X[J * 32 + threadIdx.x], 1, 31);
}

// RUN-AS: ran: nothing
KERNEL divergentVote(float *Y, float *X, int N) {
  int Votes = 0;
  // CHECK: synchronization.cu:[[#@LINE+1]]:3: remark: not unrolled: the loop contains a warp shuffle or vote, and its threads
  for (int J = threadIdx.x; J < N; J += 32)
    Votes += __nvvm_vote_ballot_sync(~0U, X[J] > 0) & 1;
  Y[threadIdx.x] = Votes;
}

// RUN-AS: ran: nothing
KERNEL spinVolatile(float *Y, float *X, volatile int *Flag, int N) {
  if (blockIdx.x == 1) {
    *X = 5;
    *Flag = 1;
    return;
  }
  // CHECK: synchronization.cu:[[#@LINE-6]]:1: remark: kernel left as it was: without ptxas, nothing shows that as many blocks would stay resident
  for (int J = 0; J < N; J++) {
    while (!*Flag) {
    }
    *Y += X[J];
  }
}

// RUN-AS: ran: nothing
KERNEL spinAtomic(float *Y, float *X, int *Flag, int N) {
  if (blockIdx.x == 1) {
    *X = 5;
    __nvvm_atom_add_gen_i(Flag, 1);
    return;
  }
  while (!__nvvm_atom_add_gen_i(Flag, 0)) {
  }
  for (int J = 0; J < N; J++)
    *Y += X[J];
}
