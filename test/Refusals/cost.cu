// What is legal, but predicted not to pay.
//
// DEFINE: %{compile} = %device -O3 -S -emit-llvm %s -o /dev/null %remarks -mllvm -gpuopt-ptxas=%S/Inputs/ptxas
// RUN: %{compile} 2>&1 | FileCheck %s
// RUN: %{compile} -mllvm -gpuopt-disable=split 2>&1 | FileCheck %s --check-prefix=UNSPLIT
// RUN: %{compile} -mllvm -gpuopt-disable=unroll,variants 2>&1 | FileCheck %s --check-prefix=ROLLED

// CHECK: cost.cu:[[#@LINE+4]]:1: remark: kernel left as it was: no loop can be improved
// CHECK: cost.cu:[[#@LINE+3]]:1: remark: threads not merged: merged threads would share no load in a loop
// CHECK: cost.cu:[[#@LINE+2]]:1: remark: no variant 'long': no loop can be improved
// UNSPLIT: cost.cu:[[#@LINE+1]]:1: remark: blocks not split: -gpuopt-disable says so
KERNEL fill(int *Y, int N) {
  // ROLLED: cost.cu:[[#@LINE+1]]:3: remark: not unrolled: -gpuopt-disable turns unrolling off
  for (int J = 0; J < N; J++)
    Y[J * N + THREAD_X] = J;
}

// CHECK: cost.cu:[[#@LINE+1]]:1: remark: threads not merged: its loops are large, or of unknown length
KERNEL chase(int *Y, const int *Next) {
  int I = THREAD_X;
  while (Next[I])
    I = Next[I];
  Y[THREAD_X] = I;
}

// CHECK: cost.cu:[[#@LINE+2]]:1: remark: kernel left as it was: the predicted gain is too small
// CHECK: cost.cu:[[#@LINE+1]]:1: remark: no variant 'long': the predicted speed-up is only {{[01]\.[0-9]+}}x
KERNEL sum(int *Y, const int *X, int N) {
  int Sum = 0;
  for (int J = 0; J < N; J++)
    Sum += X[J * N + THREAD_X];
  Y[THREAD_X] = Sum;
}

// The guard costs a short loop more than the one load that it saves.
// CHECK: cost.cu:[[#@LINE+1]]:1: remark: kernel left as it was: some launches would be slower
KERNEL offset(int *Y, const int *First, int N) {
  for (int J = 0; J < N; J++)
    Y[J * N + THREAD_X] = *First + J;
}

// The same, where a proof about the arguments cannot replace the guard.
// CHECK: cost.cu:[[#@LINE+1]]:1: remark: no variant 'any.proved': some launches would be slower
KERNEL ownOffset(int *Y, const int *X, int First, int N) {
  int Base = X[THREAD_X];
  for (int J = 0; J < N; J++)
    Y[J * N + THREAD_X] = Y[First] + Base + J;
}

// CHECK: cost.cu:[[#@LINE+1]]:1: remark: threads not merged: its threads do not wait mostly for memory
KERNEL arithmetic(unsigned *Y, unsigned N) {
  unsigned V = THREAD_X;
#pragma unroll
  for (int J = 0; J < 100; J++)
    V = V * V + N;
  Y[THREAD_X] = V;
}
