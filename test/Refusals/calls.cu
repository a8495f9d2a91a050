// Calls that are not inlined. LLVM's own inliner does not run first.
//
// RUN: %device -O3 -S -emit-llvm -gline-tables-only -Xclang -disable-llvm-passes %s -o - \
// RUN:   | %opt -passes=gpuopt-inline -pass-remarks-missed=gpuopt -disable-output 2>&1 | FileCheck %s

static __device__ __attribute__((cold)) void report(int *Y) { *Y = -1; }

KERNEL rare(int *Y, int N) {
  if (N < 0)
    // CHECK: calls.cu:[[#@LINE+1]]:5: call not inlined: the call is unlikely to run
    report(Y);
}

template <int Depth> static __device__ void tree(int *Y) {
  ++*Y;
  if constexpr (Depth > 0) {
    tree<Depth - 1>(Y + 1);
    tree<Depth - 1>(Y + 2);
  }
}

KERNEL huge(int *Y) {
  // CHECK: calls.cu:[[#@LINE+1]]:3: call not inlined: the kernel would have more than 12000 instructions
  tree<12>(Y);
}
