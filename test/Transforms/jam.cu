// RUN: %simplified | %opt -passes=gpuopt-jam -gpuopt-force-jam=2 -S | FileCheck %s --check-prefix=IR
// RUN: %both -mllvm -gpuopt-ptxas=none -mllvm -gpuopt-force-jam=2 -mllvm -gpuopt-disable=unroll,speculate
// RUN: FileCheck %s < %t.remarks
// RUN: %exec 'a=f32[80] x=f32[8] y=f32[8]' \
// RUN:   'product<<<1,1>>>(y, a, x, 4, 8)' 'product<<<1,1>>>(y, a, x, 5, 1)' \
// RUN:   'product<<<1,1>>>(y, null, null, 4, 0)' 'product<<<1,1>>>(a+31, a, x, 4, 8)' \
// RUN:   'product<<<1,1>>>(a+32, a, x, 4, 8)' 'product<<<1,1>>>(x, a, x, 4, 8)' \
// RUN:   'triangle<<<1,1>>>(y, a, 8)' 'triangle<<<1,1>>>(a+61, a, 8)' \
// RUN:   'scaled<<<1,1>>>(y, a, 4, 4)' \
// RUN:   'stridedSums<<<1,1>>>(y, a, 1, 4, 4)' 'stridedSums<<<1,1>>>(y, a, 0, 4, 4)' \
// RUN:   | FileCheck %s --check-prefix=RUN-AS --match-full-lines --implicit-check-not=differ

// The lanes share the load of X, and the stores follow in their order.
// IR-LABEL: @product(
// IR:         jam:
// IR-COUNT-3:   load float
// IR-NOT:       load
// IR:           br i1
// IR-COUNT-2:   store float
//
// RUN-AS: ran: jam
// RUN-AS: ran: jam remainder
// RUN-AS: ran: remainder
// The output on the matrix's last cell, just past it, and on the vector.
// RUN-AS: ran: remainder
// RUN-AS: ran: jam
// RUN-AS: ran: remainder
KERNEL product(float *Y, float *A, float *X, int Rows, int N) {
  // CHECK: jam.cu:[[#@LINE+1]]:3: remark: unrolled by 2 and its inner loops jammed
  for (int I = 0; I < Rows; I++) {
    float Sum = Y[I];
    for (int J = 0; J < N; J++)
      Sum += A[I * N + J] * X[J];
    Y[I] = Sum;
  }
}

// The first row is empty, so the first two run one after the other.
// RUN-AS: ran: jam recovery remainder
// RUN-AS: ran: remainder
KERNEL triangle(float *Y, float *A, int N) {
  for (int I = 0; I < N; I++) {
    float Sum = 0;
    for (int J = 0; J < I; J++)
      Sum += A[I * N + J];
    Y[I] = Sum;
  }
}

// The inner loop multiplies, and its result leaves through a phi.
// RUN-AS: ran: jam
KERNEL scaled(float *Y, float *A, int Rows, int N) {
  for (int I = 0; I < Rows; I++) {
    float Product = 0.7F;
    for (int J = 0; J < N; J++)
      Product *= A[I * N + J];
    Y[I] = Product;
  }
}

// With a stride of zero, each row starts from the sum of the row before.
// RUN-AS: launch: stridedSums{{.*}}
// RUN-AS: ran: jam
// RUN-AS: ran: remainder
KERNEL stridedSums(float *Y, float *A, int Stride, int Rows, int N) {
  for (int I = 0; I < Rows; I++) {
    float Sum = Y[I * Stride];
    for (int J = 0; J < N; J++)
      Sum += A[I * N + J];
    Y[I * Stride] = Sum;
  }
}

// IR-LABEL: @carried(
// IR-NOT: jam
// IR: ret void
KERNEL carried(float *Y, float *A, int N) {
  float Sum = 0;
  // CHECK: jam.cu:[[#@LINE+1]]:3: remark: not jammed: the inner loop depends on earlier outer iterations
  for (int I = 0; I < N; I++) {
    for (int J = 0; J < N; J++)
      Sum += A[I * N + J];
    Y[I] = Sum;
  }
}

KERNEL innerStore(float *A, int N) {
  // CHECK: jam.cu:[[#@LINE+1]]:3: remark: not jammed: the inner loop writes memory
  for (int I = 1; I < N; I++)
    for (int J = 0; J < N; J++)
      A[I * N + J] = A[(I - 1) * N + J + 1];
}

KERNEL gathersOutput(float *Y, int *Index, int N) {
  // CHECK: jam.cu:[[#@LINE+1]]:3: remark: not jammed: the inner loop may read what the outer loop writes
  for (int I = 0; I < N; I++) {
    float Sum = 0;
    for (int J = 0; J < N; J++)
      Sum += Y[Index[I * N + J]];
    Y[I] = Sum;
  }
}
