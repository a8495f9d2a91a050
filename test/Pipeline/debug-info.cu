// RUN: %device -O3 -g --cuda-noopt-device-debug -S -emit-llvm -fno-discard-value-names -Xclang -disable-llvm-passes %s -o - \
// RUN:   | opt -passes='thinlto-pre-link<O3>' | %opt -passes=gpuopt -gpuopt-ptxas=none -gpuopt-verify -S | FileCheck %s

// CHECK: define {{.*}} @scaledSum({{.*}} !dbg
// CHECK: {{^}}batch:
// CHECK:   load float, {{.*}} !dbg ![[LOAD:[0-9]+]]
// CHECK:   #dbg_value(float %{{[0-9]+}}, ![[VALUE:[0-9]+]]
// CHECK-DAG: ![[VALUE]] = !DILocalVariable(name: "Value"
// CHECK-DAG: ![[LOAD]] = !DILocation(line: [[#@LINE+3]],
KERNEL scaledSum(float *Y, float *X, int N) {
  for (int J = 0; J < N; J++) {
    float Value = X[J * 4096 + THREAD_X];
    Y[THREAD_X] += 3 * Value;
  }
}
