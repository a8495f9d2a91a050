// ptxas 13.0 can drop the constant of an add.s16x2, so gpuopt's copies of a sum stay apart.
//
// RUN: %device -O3 -S %s -o - -fpass-plugin=%plugin -mllvm -gpuopt-ptxas=none -mllvm -gpuopt-force-unroll=8 \
// RUN:   -mllvm -gpuopt-force-variants=plain.adjacent8 | FileCheck %s --implicit-check-not=s16x2
// RUN: %variants=plain.adjacent8 -mllvm -gpuopt-force-unroll=8
// RUN: %exec 'y=i16[64] x=i16[64]' 'row<<<1,1>>>(y, x, 61)' 'flat<<<2,32>>>(y, x, 64)' \
// RUN:   | FileCheck %s --check-prefix=RUN-AS

// RUN-AS: ran: {{.*}}wide
// RUN-AS: variants: plain.adjacent8

// CHECK-LABEL: .entry row(
// CHECK:       ld.global.v4
KERNEL row(short *Y, const short *X, int N) {
  for (int J = 0; J < N; J++)
    Y[J] = X[J] + 25;
}

KERNEL flat(short *Y, const short *X, int N) {
  if (int I = THREAD_X; I < N)
    Y[I] = X[I] - 25;
}
