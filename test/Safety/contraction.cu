// A product that went through memory was rounded, and stays so.
//
// RUN: %both -mllvm -gpuopt-ptxas=none -mllvm -gpuopt-force-unroll=4
// RUN: %device -O3 -S %s -o - -fpass-plugin=%plugin -mllvm -gpuopt-ptxas=none -mllvm -gpuopt-force-unroll=4 | FileCheck %s --check-prefix=PTX
// RUN: %exec 't=f32[64] y=f32[64] x=f32[64] z=f32[64]' 'reloaded<<<1,1>>>(t, y, z, x, 64)' \
// RUN:   'invariantProduct<<<1,1>>>(y, x, t, 64)' 'twoProducts<<<1,1>>>(y, x, t, 62)' \
// RUN:   | FileCheck %s --check-prefix=RUN-AS

// PTX-LABEL: .entry reloaded(
// PTX:       mul.rn.f32
// PTX-NOT:   fma
// RUN-AS:      ran: batch
// RUN-AS-NEXT: results: same
KERNEL reloaded(float *T, float *Y, float *Other, float *X, int N) {
  for (int J = 0; J < N; J++) {
    T[J] = X[J] * 0.3F;
    Other[J] = 0;
    Y[J] = T[J] + 1;
  }
}

// Once its loads are hoisted, the product could leave the loop and its FMA.
// PTX-LABEL: .entry invariantProduct(
// PTX-NOT:   {{(mul|add)(.rn)?.f32}}
// RUN-AS:      ran: batch fast
// RUN-AS-NEXT: results: same
KERNEL invariantProduct(float *Y, float *X, float *Scale, int N) {
  for (int J = 0; J < N; J++)
    Y[J] = Scale[0] * Scale[1] + X[J];
}

// Iterations share products, which changes their numbers of uses.
// PTX-LABEL: .entry twoProducts(
// RUN-AS:      ran: batch
// RUN-AS-NEXT: results: same
KERNEL twoProducts(float *Y, float *X, float *W, int N) {
  for (int J = 0; J < N; J++)
    Y[J] = X[J] * W[J] - X[J + 1] * W[J + 1];
}

// LLVM 22 fuses the invariant product if it leaves the loop rolled, as it does
// a long one, and else the other product.
// RUN: %device -O3 -S -emit-llvm %s -o %t.ll -fpass-plugin=%plugin -mllvm -gpuopt-ptxas=none \
// RUN:   -mllvm -gpuopt-force-unroll=4 -mllvm -gpuopt-force-variants=plain.merge-x2
// RUN: %exec 'y=f32[64] x=f32[64]' 'distantShort<<<2,8>>>(y, x, 21)' 'distantLong<<<2,8>>>(y, x, 21)' \
// RUN:   | FileCheck %s --check-prefix=DISTANT
// DISTANT-COUNT-2: variants: plain.merge-x2
template <int Steps> __device__ void decay(float *Y, const float *X, int N) {
  float A = X[THREAD_X], B = X[THREAD_X + 16], Sum = 0;
  for (int J = 0; J < N; J++) {
    Sum = A * B + X[J] * Sum;
#pragma unroll
    for (int K = 0; K < Steps; K++)
      Sum = Sum / (X[K + J % 2] + 3) + Sum;
  }
  Y[THREAD_X] = Sum;
}

KERNEL distantShort(float *Y, const float *X, int N) { decay<0>(Y, X, N); }
KERNEL distantLong(float *Y, const float *X, int N) { decay<12>(Y, X, N); }
