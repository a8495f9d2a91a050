// Changes that are taken back because of what ptxas says.
//
// DEFINE: %{compile} = %device -O3 -S -emit-llvm %s -o /dev/null %remarks -mllvm -gpuopt-disable=variants
// DEFINE: %{mocked} = %{compile} -mllvm -gpuopt-ptxas=%S/Inputs/ptxas 2>&1
// RUN: env WHERE=maxnreg REGISTERS=200 %{mocked} | FileCheck %s --check-prefix=OVER
// RUN: env WHERE=maxnreg SPILLED=8 %{mocked} -DMANY | FileCheck %s --check-prefix=MANY
// RUN: env WHERE=maxnreg SPILLED=8 %device -O3 -S -emit-llvm %s -o /dev/null %remarks -mllvm -gpuopt-ptxas=%S/Inputs/ptxas \
// RUN:   -mllvm -gpuopt-force-variants=plain.r40 2>&1 | FileCheck %s --check-prefix=VARIANT
// RUN: env WHERE='mul\.(hi|wide)\.u32' SPILLED=8 %{mocked} | FileCheck %s --check-prefix=SPILLS
// RUN: %{compile} -mllvm -gpuopt-ptxas=/bin/false -foptimization-record-file=%t.yaml 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FAILS
// RUN: FileCheck %s --check-prefix=RECORD < %t.yaml

#define COLUMN(Name)                                                           \
  KERNEL Name(int *Y, const int *X, int N) {                                   \
    for (int J = 0; J < N; J++)                                                \
      Y[THREAD_X] += X[J * N + THREAD_X];                                      \
  }

// VARIANT: ptxas.cu:[[#@LINE+2]]:1: remark: no variant 'plain.r40': it would spill with 40 registers
// OVER: ptxas.cu:[[#@LINE+1]]:1: remark: kernel left as it was: it would need 200 registers, and may have 32
COLUMN(column)

// The mock reports no stack.
KERNEL ring(int *Y, const int *X) {
  int Ring[4] = {};
  // OVER: ptxas.cu:[[#@LINE+1]]:3: remark: unrolled completely {{.*}}, but that was undone: LLVM keeps the arrays in registers by itself
  for (unsigned J = 0; J < 100 && X[J]; J++)
    Ring[J % 4] += X[J];
  *Y = Ring[2];
}

KERNEL digits(unsigned *Y, unsigned V, unsigned Base) {
  // SPILLS: ptxas.cu:[[#@LINE+3]]:3: remark: 1 division(s) {{.*}}, but that was undone: the kernel would spill with 32 registers
  // FAILS: ptxas.cu:[[#@LINE+2]]:3: remark: 1 division(s) {{.*}}, but that was undone: ptxas failed with status 1
  // RECORD: Name: PtxasFailed
  for (; V; V /= Base)
    *Y++ = V;
}

#ifdef MANY
COLUMN(second)
COLUMN(third)
COLUMN(fourth)
COLUMN(fifth)
COLUMN(sixth)
// MANY: ptxas.cu:[[#@LINE+1]]:1: remark: kernel left as it was: too many attempts at this file's kernels have failed
COLUMN(last)
#endif
