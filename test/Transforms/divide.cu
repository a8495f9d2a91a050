// RUN: %simplified > %t.plain.ll
// RUN: %opt -passes=gpuopt-divide -S %t.plain.ll -o %t.ll
// RUN: FileCheck %s < %t.ll
//
// Each launch divides every value by every value, with and without a sign.
// RUN: %exec 'y=u32[2048]:0 x=u32[32]:{0,1,2,3,7,10,255,256,641,65535,65536,65537,16777217,0x33333333,0x55555555,0x55555556,0x7ffffffe,0x7fffffff,0x80000000,0x80000001,0xaaaaaaab,0xffff0000,0xfffff7ff,0xfffff800,0xffffff00,0xffffff7f,0xffffff80,0xfffffff9,0xfffffffc,0xfffffffd,0xfffffffe,0xffffffff}' \
// RUN:   'unsigned32<<<1,32>>>(y, x, 32)' 'signed32<<<1,32>>>(y, x, 32)' \
// RUN:   'w=u64[2048]:0' 'extended<<<1,32>>>(w, x, 32)' \
// RUN:   'v=u64[24]:{0,1,2,3,7,641,0x7fffffff,0x80000000,0xfffffffe,0xffffffff,0x100000000,0x100000001,0x5555555555555555,0x7ffffffffffffffe,0x7fffffffffffffff,0x8000000000000000,0x8000000000000001,0xfffff7ffffffffff,0xffffffff00000000,0xffffffff80000000,0xfffffffffffffff9,0xfffffffffffffffd,0xfffffffffffffffe,0xffffffffffffffff}' \
// RUN:   'unsignedHash<<<1,24>>>(w, v, 24)' 'signedHash<<<1,24>>>(w, v, 24)' \
// RUN:   'unsignedIndex<<<1,24>>>(w, v, 0, 1)' 'unsignedIndex<<<1,24>>>(w, v, 0xfffffff0, 1)' 'unsignedIndex<<<1,24>>>(w, v, 5, 0x7654321)' \
// RUN:   'signedIndex<<<1,24>>>(w, v, -16, 1)' 'signedIndex<<<1,24>>>(w, v, 0x7ffffff0, 1)' 'signedIndex<<<1,24>>>(w, v, 0xfffffff0, 1)' \
// RUN:   'x=u32[32]:random' 'unsigned32<<<1,32>>>(y, x, 32)' 'signed32<<<1,32>>>(y, x, 32)' \
// RUN:   'v=u64[24]:random' 'unsignedHash<<<1,24>>>(w, v, 24)' 'signedHash<<<1,24>>>(w, v, 24)' \
// RUN:   'chained<<<1,4>>>(y, 7, 3, 20)' 'chained<<<1,4>>>(y, 0, 0, 0)' 'coordinates<<<1,4>>>(w, 7, 3, 100)' \
// RUN:   | FileCheck %s --check-prefix=RUN-AS

// RUN-AS-COUNT-18: results: same

// A thread takes one divisor. The least dividend is skipped where its quotient
// overflows.
#define DIVIDE_ALL(NAME, T, ELEMENT, DIVIDEND, LEAST)                          \
  KERNEL NAME(T *Y, ELEMENT *X, int N) {                                       \
    T D = X[threadIdx.x];                                                      \
    if (D == 0)                                                                \
      return;                                                                  \
    for (int J = 0; J < N; J++) {                                              \
      T V = X[J];                                                              \
      if (LEAST && V == LEAST && D == T(-1))                                   \
        V = 0;                                                                 \
      V = DIVIDEND;                                                            \
      Y[(threadIdx.x * N + J) * 2] = V / D;                                    \
      Y[(threadIdx.x * N + J) * 2 + 1] = V % D;                                \
    }                                                                          \
  }

// The quotient and the remainder share a product.
// CHECK-LABEL: @unsigned32(
// CHECK:      call float @llvm.nvvm.rcp.approx.ftz.f(
// CHECK:      %reciprocal = add i32
// CHECK:      phi
// CHECK:      @llvm.nvvm.mulhi.ui({{.*}}, i32 %reciprocal)
// CHECK-NOT:  {{mulhi|[us]div|[us]rem}}
DIVIDE_ALL(unsigned32, unsigned, unsigned, V, 0)

// CHECK-LABEL: @signed32(
// CHECK:      @llvm.abs.i32(
// CHECK:      %reciprocal = add i32
// CHECK:      @llvm.abs.i32(
// CHECK-NOT:  {{[us]div|[us]rem}}
DIVIDE_ALL(signed32, int, int, V, (-__INT_MAX__ - 1))

// CHECK-LABEL: @extended(
// CHECK:      %reciprocal = add i32
// CHECK-NOT:  {{[us]div|[us]rem}}
DIVIDE_ALL(extended, long, int, V, 0)

// CHECK-LABEL: @unsignedHash(
// CHECK:      %reciprocal = add i64
// CHECK-NOT:  {{[us]div|[us]rem}}
DIVIDE_ALL(unsignedHash, size_t, size_t, V ^ X[0], 0)

// CHECK-LABEL: @signedHash(
// CHECK:      %reciprocal = add i64
// CHECK-NOT:  {{[us]div|[us]rem}}
DIVIDE_ALL(signedHash, long, long, V ^ X[0], (-__LONG_MAX__ - 1))

#define DIVIDE_INDEX(NAME, T)                                                  \
  KERNEL NAME(T *Y, T *X, T Index, T Step) {                                   \
    T D = X[threadIdx.x];                                                      \
    if (D == 0)                                                                \
      return;                                                                  \
    _Pragma("nounroll") for (int J = 0; J < 32; J++, Index += Step) {          \
      Y[threadIdx.x * 64 + J * 2] = Index / D;                                 \
      Y[threadIdx.x * 64 + J * 2 + 1] = Index % D;                             \
    }                                                                          \
  }

// CHECK-LABEL: @unsignedIndex(
// CHECK:      %reciprocal = add i32
// CHECK:      br i1
// CHECK:      @llvm.nvvm.mulhi.ui({{.*}}, i32 %reciprocal)
// CHECK:      udiv i64
// CHECK-NEXT: urem i64
DIVIDE_INDEX(unsignedIndex, size_t)

// CHECK-LABEL: @signedIndex(
// CHECK-NOT:  @llvm.abs
// CHECK:      sdiv i64
// CHECK-NEXT: srem i64
DIVIDE_INDEX(signedIndex, long)

// The inner divisor is itself a result that is replaced.
// CHECK-LABEL: @chained(
// CHECK-COUNT-2: @llvm.nvvm.rcp.approx.ftz.f(
// CHECK-NOT:  {{[us]div|[us]rem}}
KERNEL chained(int *Y, int A, int B, int N) {
  for (int I = 0; I < N; I++) {
    int D = (I + A) / B;
    for (int J = 0; J < N; J++)
      Y[(threadIdx.x * N + I) * N + J] = J / D + (J - I) % B;
  }
}

// CHECK-LABEL: @coordinates(
// CHECK-COUNT-2: @llvm.nvvm.rcp.approx.ftz.f(
KERNEL coordinates(size_t *Y, size_t Width, size_t Height, size_t N) {
  for (size_t I = THREAD_X; I < N; I += gridDim.x * blockDim.x)
    Y[I] = I % Width + (I / Width % Height << 8) + (I / Width / Height << 16);
}
