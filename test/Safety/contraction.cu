// A product that went through memory was rounded, and stays so.
//
// RUN: %both -mllvm -gpuopt-ptxas=none -mllvm -gpuopt-force-unroll=4
// RUN: FileCheck %s < %t.remarks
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

KERNEL carried(float *Y, float *X, int N) {
  float Product = 1;
  // CHECK: contraction.cu:[[#@LINE+1]]:3: remark: not unrolled: a product is added in the next iteration
  for (int J = 0; J < N; J++)
    Product = (Product + X[J]) * 0.3F;
  *Y = Product;
}

KERNEL halves(_Float16 *T, _Float16 *X, int N) {
  // CHECK: contraction.cu:[[#@LINE+1]]:3: remark: not unrolled: a stored half-precision or vector product could fuse into an FMA
  for (int J = 2; J < N; J++)
    T[J] = T[J - 2] * X[J];
}
