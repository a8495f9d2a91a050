// RUN: %both -mllvm -gpuopt-ptxas=none -mllvm -gpuopt-force-unroll=4
// RUN: %exec 'a=f32[102] x=f32[100] p=i32[1]:8 s=f32[16]:{1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,-1}' \
// RUN:   'optionalPitch<<<1,2>>>(x, a, p, 8)' 'optionalPitch<<<1,2>>>(x, a, null, 8)' \
// RUN:   'noLimit<<<1,1>>>(s+10, s, 3, -1) print(s)' 'twoPointers<<<1,1>>>(a, x, 0.7, 100)' \
// RUN:   | FileCheck %s --match-full-lines

// The distance between rows exists on one path only.
// CHECK-COUNT-2: ran: batch wide
KERNEL optionalPitch(float *Y, float *A, int *Pitch, int N) {
  int Row = 0;
  if (Pitch)
    Row = THREAD_X * *Pitch;
  float Sum = 0;
  for (int J = 0; J < N; J++)
    Sum += A[Row + J];
  Y[THREAD_X] = Sum;
}

// The inner loop starts past its limit, and only the break ends it.
// CHECK:      launch: noLimit{{.*}}
// CHECK-NEXT: ran: nothing
// CHECK-NEXT: results: same
KERNEL noLimit(float *Sum, float *A, int Rows, int Limit) {
  for (int I = 0; I < Rows; I++)
    for (int J = I; J != Limit; J++) {
      *Sum += A[J];
      if (A[J + 1] < 0)
        break;
    }
}

// Two pointers walk one array, so the stored product is forwarded.
// CHECK:      ran: batch wide
// CHECK-NEXT: results: same
KERNEL twoPointers(float *A, float *X, float Scale, int N) {
  float *From = A + THREAD_X, *To = From + 2;
  for (int J = 0; J < N; J++)
    *To++ = (*From++ + X[J]) * Scale;
}
