// Kernels that get no variants at all.
//
// RUN: %device -O3 -S -emit-llvm %s -o /dev/null %remarks -mllvm -gpuopt-ptxas=none -mllvm -gpuopt-force-variants=plain \
// RUN:   -foptimization-record-file=%t.yaml 2>&1 | FileCheck %s --implicit-check-not='added the variant'
// RUN: FileCheck %s --check-prefix=RECORD < %t.yaml
// RUN: %device -O3 -S -emit-llvm %s -o /dev/null %remarks -mllvm -gpuopt-ptxas=none 2>&1 \
// RUN:   | FileCheck %s --check-prefix=UNCHECKED

struct Table {
  int Cells[1001];
};

// A variant's own arguments might not fit beside these.
// UNCHECKED: no-variants.cu:[[#@LINE+2]]:1: remark: no variants: ptxas cannot check them
// CHECK: no-variants.cu:[[#@LINE+1]]:1: remark: no variants: the kernel has too many parameters
KERNEL manyBytes(int *Y, Table T) { Y[THREAD_X] = T.Cells[3]; }

// The third bound is the most blocks in a cluster.
// CHECK: no-variants.cu:[[#@LINE+1]]:{{[0-9]+}}: remark: no variants: the kernel states its block or cluster size
KERNEL __launch_bounds__(128, 1, 2) clustered(int *Y) { Y[THREAD_X] = 1; }

// RECORD: Name: Excluded
// CHECK: no-variants.cu:[[#@LINE+1]]:{{[0-9]+}}: remark: no variants: the kernel is optimised for size
KERNEL __attribute__((minsize)) small(int *Y) { Y[THREAD_X] = 1; }
