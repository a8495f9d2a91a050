// RUN: %simplified | %opt -passes=gpuopt-flush -S | FileCheck %s
// RUN: %device -O3 -ffast-math -S -emit-llvm %s -o - | %opt -passes=gpuopt-flush -S | FileCheck %s
// RUN: %both -mllvm -gpuopt-ptxas=none -mllvm -gpuopt-force-unroll=4
// RUN: %exec 'y=f32[1]:0 x=f32[8]:{1.0e-20,0.5}' 'softened<<<1,1>>>(y, x, 8)' 'bare<<<1,1>>>(y, x, 8)' \
// RUN:   | FileCheck %s --check-prefix=RUN-AS

// RUN-AS-COUNT-2: results: same

#define SUM_ROOTS(NAME, OPERAND)                                               \
  KERNEL NAME(float *Y, float *X, int N) {                                     \
    for (int J = 0; J < N; J++)                                                \
      *Y += __nvvm_rsqrt_approx_f(OPERAND);                                    \
  }

// CHECK-LABEL: @softened(
// CHECK: call {{.*}} @llvm.nvvm.rsqrt.approx.ftz.f(
SUM_ROOTS(softened, X[J] * X[J] + 1e-3F)

// Even fast math keeps this one, or variants would differ from their kernel.
// CHECK-LABEL: @bare(
// CHECK: call {{.*}} @llvm.nvvm.rsqrt.approx.f(
SUM_ROOTS(bare, X[J] * X[J])

// CHECK-LABEL: @mayCancel(
// CHECK: call {{.*}} @llvm.nvvm.rsqrt.approx.f(
SUM_ROOTS(mayCancel, X[J] * X[0] + 1e-37F)

// CHECK-LABEL: @subnormalConstant(
// CHECK: call {{.*}} @llvm.nvvm.rsqrt.approx.f(
SUM_ROOTS(subnormalConstant, X[J] * X[J] + 1e-40F)
