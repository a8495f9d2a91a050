// What plain clang compiles, gpuopt compiles.
//
// REQUIRES: cuda
// RUN: %device --no-offload-arch=sm_90 --offload-arch=sm_90a -O3 -S %s -o %t.ptx %remarks \
// RUN:   -mllvm -gpuopt-force-unroll=2 -mllvm -gpuopt-force-variants=plain.merge-x2 2>&1 | FileCheck %s
// RUN: ptxas -arch=sm_90a %t.ptx -o %t.cubin
// RUN: FileCheck %s --check-prefix=PTX < %t.ptx

#define MAP(NAME, TEXT)                                                        \
  KERNEL NAME(int *Y, const int *X) {                                          \
    int R;                                                                     \
    asm(TEXT : "=r"(R) : "r"(X[THREAD_X]));                                    \
    Y[THREAD_X] = R;                                                           \
  }

// CHECK: assembly.cu:[[#@LINE+1]]:1: remark: kernel left as it was: its assembly declares a name outside braces, and so cannot be copied
MAP(open, ".reg .b32 t;\n add.s32 t, %1, 3; max.s32 %0, t, 7;")

// CHECK: assembly.cu:[[#@LINE+1]]:1: remark: kernel left as it was: its assembly declares a name outside braces
MAP(hidden, "/* { */ .reg .b32 t; mov.b32 t, %1; mov.b32 %0, t; // }")

// CHECK: assembly.cu:[[#@LINE+1]]:1: remark: kernel left as it was: its assembly declares a name outside braces
MAP(labelled, "again: add.s32 %0, %1, 3;")

// CHECK: assembly.cu:[[#@LINE+1]]:1: remark: added the variant
MAP(scoped, "{.reg .b32 t;\n add.s32 t, %1, 3; max.s32 %0, t, 7;}")

// A variant has other parameters.
// CHECK: assembly.cu:[[#@LINE+1]]:1: remark: no variant 'plain.merge-x2': ptxas failed
MAP(named, "{.reg .b64 t; mov.b64 t, named_param_0; mov.b32 %0, %1;}")

// ptxas ignores the instruction unless the kernel has a cap.
// PTX-LABEL: .entry specialised(
// PTX-NOT:   .maxnreg
// PTX:       setmaxnreg
// CHECK: assembly.cu:[[#@LINE+1]]:{{.*}} remark: kernel left as it was: it sets its own register count
KERNEL __launch_bounds__(384) specialised(int *Y, const int *X, int N) {
  asm volatile("setmaxnreg.inc.sync.aligned.u32 232;");
  for (int J = 0; J < N; J++)
    Y[THREAD_X] += X[J * N + THREAD_X];
}
