// With fast math, a kernel is pinned for its variants' sake even if it gains nothing itself.
//
// DEFINE: %{compile} = %device -O3 -ffast-math -S -emit-llvm %s -o %t.ll %remarks \
// DEFINE:   -mllvm -gpuopt-force-variants=plain.merge-x2
// RUN: %{compile} -mllvm -gpuopt-ptxas=none
// RUN: FileCheck %s --implicit-check-not='{{fadd|fmul| fast |reassoc|arcp}}' < %t.ll
// RUN: gpuopt-exec %t.ll %t.ll 'y=f32[16] x=f32[32]' 'chain<<<2,8>>>(y, x, 0.3)' | FileCheck %s --check-prefix=RUN-AS
// RUN-AS:      variants: plain.merge-x2
// RUN-AS-NEXT: results: same
//
// RUN: %{compile} -mllvm -gpuopt-ptxas=%S/Inputs/hungry-ptxas 2>&1 | FileCheck %s --check-prefix=HUNGRY
//
// Leave to reassociate is no leave to fuse.
// RUN: %{compile} -mllvm -gpuopt-ptxas=none -ffp-contract=off
// RUN: FileCheck %s --check-prefix=APART --implicit-check-not=llvm.fma < %t.ll
// APART: @llvm.nvvm.mul.rn

// CHECK-LABEL: define {{.*}} @chain(
// CHECK:       @llvm.fma.f32
// HUNGRY: relaxed.cu:[[#@LINE+1]]:1: remark: no variants: the kernel would need more registers to round as its variants do
KERNEL chain(float *Y, const float *X, float A) {
  int I = THREAD_X;
  Y[I] = X[I] * A + X[I + 16] + X[0] + X[1] / X[2];
}
