// Each operation is pinned as the plain build rounds it, or its kernel is left alone.
//
// REQUIRES: cuda
// DEFINE: %{compile} = %device -O3 -S -emit-llvm %s -o %t.ll %remarks -mllvm -gpuopt-force-unroll=2 \
// DEFINE:   -mllvm -gpuopt-force-variants=plain.merge-x2
// RUN: %device -O3 -S -emit-llvm %s -o %t.plain.ll
// RUN: %{compile} 2>&1 | FileCheck %s
// RUN: FileCheck %s --check-prefix=IR < %t.ll
// RUN: %exec 'y=f32[64] x=f32[64] h=f16[64] g=f16[64]' 'logWindow<<<1,1>>>(y, x, 21)' \
// RUN:   'butterfly<<<2,8>>>(y, x)' 'scaled<<<1,1>>>(y, x, 5, 7)' 'halfWindow<<<1,1>>>(h, g, 21)' \
// RUN:   'anchored<<<2,32>>>(y, x)' 'halfBranch<<<2,8>>>(h, g)' 'nativeHalves<<<1,1>>>(h, g, 21)' | FileCheck %s --check-prefix=RUN-AS
// RUN-AS-COUNT-7: results: same
//
// RUN: %{compile} -mllvm -gpuopt-ptxas=none 2>&1 | FileCheck %s --check-prefix=UNASKED

// As the math library writes __logf: its product has no flags.
static __device__ float fastLog(float X) {
#pragma clang fp contract(off)
  return __nvvm_lg2_approx_f(X) * 0.693147f;
}

// IR-LABEL: define {{.*}} @logWindow(
// IR-NOT:   {{fmul|fadd|fsub}}
// IR:       @llvm.fma.f32
// IR-NOT:   {{fmul|fadd|fsub}}
// IR:       ret void
KERNEL logWindow(float *Y, const float *X, int N) {
  for (int J = 0; J < N; J++)
    Y[J] = fastLog(X[J + 1] * X[J + 1]) - fastLog(X[J] * X[J]);
}

// Both products have two uses, so only the back end knows its choice.
// CHECK: roundings.cu:[[#@LINE+1]]:1: remark: added the variant
KERNEL butterfly(float *Y, const float *X) {
  int I = THREAD_X;
  float P = X[I] * X[I + 16], Q = X[I + 32] * X[I + 48];
  Y[I] = P + Q;
  Y[I + 16] = P - Q;
}

// The product reaches the last sum through a phi, and ptxas leaves it rounded.
// IR-LABEL: define {{.*}} @scaled(
// IR:       @llvm.nvvm.mul.rn.f
// UNASKED: roundings.cu:[[#@LINE+1]]:1: remark: kernel left as it was: it is uncertain how plain clang rounds: without ptxas
KERNEL scaled(float *Y, float *A, int Rows, int N) {
  for (int I = 0; I < Rows; I++) {
    float Product = 0.7F;
    for (int J = 0; J < N; J++)
      Product *= A[I * N + J];
    Y[I] += Product;
  }
}

// The product has two uses, and fuses into neither.
// CHECK: roundings.cu:[[#@LINE+1]]:1: remark: added the variant
KERNEL anchored(float *A, float *B) {
  int I = THREAD_X;
  float Value = A[I] * A[I];
  if (I & 1) {
    B[I] += 1;
    Value += A[I];
  }
  A[I] = Value;
}

// As cuda_fp16.h writes them. Only ptxas fuses these.
#define HALF_OPERATION(NAME)                                                   \
  static __device__ short NAME(short A, short B) {                             \
    short R;                                                                   \
    asm("{" #NAME ".f16 %0,%1,%2;\n}" : "=h"(R) : "h"(A), "h"(B));             \
    return R;                                                                  \
  }
HALF_OPERATION(add)
HALF_OPERATION(sub)
HALF_OPERATION(mul)

// IR-LABEL: define {{.*}} @halfWindow(
// IR:       asm "{mul.rn.f16
// IR:       asm "neg.f16
// IR:       asm "fma.rn.f16
KERNEL halfWindow(short *Y, const short *X, int N) {
  for (int J = 0; J < N; J++)
    Y[J] = sub(mul(X[J], X[J]), mul(X[J + 1], X[J + 1]));
}

// CHECK: roundings.cu:[[#@LINE+1]]:1: remark: added the variant
KERNEL halfBranch(short *Y, const short *X) {
  int I = THREAD_X;
  if (X[I] > 0)
    Y[I] = add(mul(X[I], X[I + 16]), X[I + 32]);
}

// IR-LABEL: define {{.*}} @nativeHalves(
// IR:       asm "mul.rn.f16
// IR:       asm "add.rn.f16
KERNEL nativeHalves(_Float16 *T, _Float16 *X, int N) {
  for (int J = 2; J < N; J++)
    T[J] = (X[J - 2] + X[J + 1]) * X[J];
}

// The back end takes the first reciprocal root in one step, and not the second.
// IR-LABEL: define {{.*}} @roots(
// IR:       @llvm.nvvm.rsqrt.approx.f
// IR:       @llvm.arithmetic.fence
KERNEL roots(float *Y, float *T, const float *X, int N) {
  for (int J = 0; J < N; J++) {
    Y[J] = 1 / __nvvm_sqrt_approx_f(X[J]);
    T[J] = __nvvm_sqrt_approx_f(X[J + N]);
    Y[J + N] = 0;
    Y[J + 2 * N] = 1 / T[J];
  }
}

// CHECK: roundings.cu:[[#@LINE+1]]:1: remark: kernel left as it was: it is uncertain how plain clang rounds: ptxas fuses a product in a way that is not known
KERNEL quotient(float *Y, const float *X, int N) {
  for (int J = 0; J < N; J++)
    Y[J] = __nvvm_div_approx_f(X[0], X[1]) + X[J];
}

// ptxas folds the factor into the other product, with one rounding.
// CHECK: roundings.cu:[[#@LINE+1]]:1: remark: kernel left as it was: it is uncertain how plain clang rounds: ptxas fuses
KERNEL halved(float *Y, const float *X, int N) {
  for (int J = 0; J < N; J++)
    Y[J] = X[0] * X[J] * 0.5F;
}

// Unrolled, three sums in four fuse.
// CHECK: roundings.cu:[[#@LINE+1]]:1: remark: kernel left as it was: it is uncertain how plain clang rounds: a sum fuses with a product that only later passes bring to it
KERNEL carried(float *Y, float *X, int N) {
  float Product = 1;
  for (int J = 0; J < N; J++)
    Product = (Product + X[J]) * 0.3F;
  *Y = Product;
}

using Quad = float __attribute__((ext_vector_type(4)));
// CHECK: roundings.cu:[[#@LINE+1]]:1: remark: kernel left as it was: arithmetic on vectors or __bf16 cannot be kept from fusing
KERNEL vectors(Quad *Y, Quad *X) { Y[THREAD_X] += X[THREAD_X] * X[0]; }

// CHECK: roundings.cu:[[#@LINE+1]]:1: remark: kernel left as it was: an approximation could get a constant input
KERNEL counted(float *Y, const float *X) {
  for (int J = 1; J < 200; J++)
    Y[J] = X[J] * __nvvm_lg2_approx_f(J);
}
