// RUN: %device -O3 -S %s -o - -fpass-plugin=%plugin -mllvm -gpuopt-ptxas=none -mllvm -gpuopt-force-unroll=16 | FileCheck %s
// RUN: %both -mllvm -gpuopt-ptxas=none -mllvm -gpuopt-force-unroll=16
// RUN: %exec 'a=f32[128] y=f32[128] b=u8[64] c=u8[64] d=f64[32] e=f64[32]' \
// RUN:   'rows<<<1,4>>>(y, a, 32)' 'rows<<<1,4>>>(y, a, 31)' \
// RUN:   'rows<<<1,1>>>(y+1, a+1, 19)' 'rows<<<1,1>>>(y, a+1, 32)' \
// RUN:   'bytes<<<1,1>>>(b, c, 64)' 'bytes<<<1,1>>>(b+5, c+5, 59)' \
// RUN:   'doubles<<<1,1>>>(d, e, 32)' 'points<<<1,1>>>(y, a, 32)' \
// RUN:   'gaps<<<1,1>>>(y, a, 32)' 'someStores<<<1,1>>>(y, a, 32)' \
// RUN:   | FileCheck %s --check-prefix=RUN-AS --match-full-lines --implicit-check-not=differ

// CHECK-LABEL: .entry rows(
// CHECK-COUNT-4: ld.global.v4.b32
// CHECK-COUNT-4: st.global.v4.b32
//
// Aligned rows; rows of odd length; both off by one; only one off by one.
// RUN-AS: ran: batch wide
// RUN-AS: ran: batch peel remainder wide
// RUN-AS: ran: batch peel wide
// RUN-AS: ran: peel remainder
KERNEL rows(float *Y, float *X, int N) {
  for (int J = 0; J < N; J++)
    Y[THREAD_X * N + J] = X[THREAD_X * N + J] + 1;
}

// CHECK-LABEL: .entry bytes(
// CHECK: ld.global.v4.b32
// CHECK: st.global.v4.b32
// RUN-AS: ran: batch wide
// RUN-AS: ran: batch peel wide
KERNEL bytes(unsigned char *Y, unsigned char *X, int N) {
  for (int J = 0; J < N; J++)
    Y[J] = X[J] * 3;
}

// CHECK-LABEL: .entry doubles(
// CHECK: ld.global.v2.b64
// CHECK: st.global.v2.b64
// RUN-AS: ran: batch wide
KERNEL doubles(double *Y, double *X, int N) {
  for (int J = 0; J < N; J++)
    Y[J] = X[J] + 1;
}

struct Point {
  float X, Y, Z;
};
// CHECK-LABEL: .entry points(
// CHECK-COUNT-12: ld.global.v4.b32
// RUN-AS: ran: batch wide
KERNEL points(float *Sum, Point *P, int N) {
  float Total = 0;
  for (int J = 0; J < N; J++)
    Total += P[J].X + P[J].Y + P[J].Z;
  *Sum = Total;
}

// No access is widened over bytes that the thread leaves alone.
// CHECK-LABEL: .entry gaps(
// CHECK-NOT: .v4.
// RUN-AS: ran: batch
KERNEL gaps(float *Y, float *X, int N) {
  for (int J = 0; J < N; J++)
    Y[2 * J] = X[2 * J] + 1;
}

// CHECK-LABEL: .entry someStores(
// CHECK: ld.global.v4.b32
// CHECK-NOT: st.global.v
// RUN-AS: ran: batch wide
KERNEL someStores(float *Y, float *X, int N) {
  for (int J = 0; J < N; J++)
    if (X[J] > 0)
      Y[J] = X[J];
}
