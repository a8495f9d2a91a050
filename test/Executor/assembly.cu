// Inline assembly that computes, and the products that ptxas fuses in it.
// With x = 1 + e, x * x - 1 is 2e + e * e fused and 2e rounded.
//
// RUN: %device -O1 -S -emit-llvm %s -o %t.ll
// DEFINE: %{launches} = 'a=f32[8]:0 b=u32[3]' \
// DEFINE:   'half<<<1,1>>>(a, 1.015625) print(a) half2<<<1,1>>>(a, 1.015625) print(a)' \
// DEFINE:   'bfloat<<<1,1>>>(a, 1.0625) print(a) bfloat2<<<1,1>>>(a, 1.0625) print(a)' \
// DEFINE:   'others<<<1,1>>>(a, b, 0.75, 2) print(a, b)'
// RUN: gpuopt-exec %t.ll %t.ll %{launches} | FileCheck %s --match-full-lines
// RUN: gpuopt-exec %t.ll %t.ll %{launches} -no-contraction \
// RUN:   | FileCheck %s --match-full-lines --check-prefix=ROUNDED

#include "../Inputs/numerics.h"

// Hides that values are equal, which would merge their products.
template <typename T> INLINE T copy(T X) {
  volatile auto Bits = X.Bits;
  X.Bits = Bits;
  return X;
}

template <typename T> INLINE void sums(float *A, T X) {
  T One = 1;
  A[0] = float(copy(X) * X - One);
  A[1] = float(One - copy(X) * X);
  // Of two products, the first fuses.
  A[2] = float(copy(X) * X + copy(X) * -X);
  T Stored = copy(X) * X;
  A[3] = float(Stored);
  A[4] = float(Stored - One);
  A[5] = float(fused(X, X, -One));
  A[6] = X > One;
  A[7] = X < One;
}

// CHECK-COUNT-2: a: 0.0314941406 -0.0314941406 0.000244140625 1.03125 0.03125 0.0314941406 1 0
// ROUNDED-COUNT-2: a: 0.03125 -0.03125 0 1.03125 0.03125 0.0314941406 1 0
KERNEL half(float *A, float X) { sums<Half>(A, X); }
KERNEL half2(float *A, float X) { sums<Half2>(A, X); }

// CHECK-COUNT-2: a: 0.12890625 -0.12890625 0.00390625 1.125 0.125 0.12890625 1 0
// ROUNDED-COUNT-2: a: 0.125 -0.125 0 1.125 0.125 0.12890625 1 0
KERNEL bfloat(float *A, float X) { sums<BFloat>(A, X); }
KERNEL bfloat2(float *A, float X) { sums<BFloat2>(A, X); }

// CHECK:      a: -0.0625 -0.75 0.375 0 0 0 0 0
// CHECK-NEXT: b: 157 2147483641 5
KERNEL others(float *A, unsigned *B, float X, unsigned Two) {
  A[0] = scramble(X);
  A[1] = fold(X);
  A[2] = fold(X / 2);
  B[0] = scramble(Two);
  B[1] = fold(-Two);
  B[2] = oncePerKernel(Two);
}
