// RUN: %simplified | %opt -passes='print<gpuopt-dependences>' -disable-output 2>&1 | FileCheck %s

// CHECK-LABEL: 'rows':
// CHECK:      i1: loop %for.body counts from 0 to (-1 + (sext i32 %N to i64)){{.*}}; synchronises through nothing
// CHECK-NEXT: #0: load of 4 bytes, global, strided
// CHECK-NEXT:   address: %A + {{.*}} + 4 * i1{{$}}
// CHECK-NEXT:   next thread: (4 * (sext i32 %N to i64))
// CHECK-NEXT:   next block:
// CHECK-NEXT: #1: load of 4 bytes, global, uniform
// CHECK-NEXT:   address: %X + 0 + 4 * i1
// CHECK:      #2: store of 4 bytes, global, coalesced
// CHECK:      #0 -> #2: checkable at run time
// CHECK-NEXT: #1 -> #2: checkable at run time
KERNEL rows(float *A, float *X, float *Y, int N) {
  int I = THREAD_X;
  for (int J = 0; J < N; J++)
    Y[I] += A[I * N + J] * X[J];
}

// CHECK-LABEL: 'unsignedIndex':
// CHECK: address: %A + {{.*}} + 4 * i1, if its index does not wrap
KERNEL unsignedIndex(float *A, unsigned First, unsigned N) {
  for (unsigned J = 0; J < N; J++)
    A[First + J] = 0;
}

// CHECK-LABEL: 'flattened':
// CHECK: address: %A + {{.*}} + (8 * %Height * %Width) * i1 + (8 * %Width) * i2 + 8 * i3{{$}}
KERNEL flattened(double *A, size_t Depth, size_t Height, size_t Width) {
  for (size_t Z = 0; Z < Depth; Z++)
    for (size_t Y = 0; Y < Height; Y++)
      for (size_t X = 0; X < Width; X++)
        A[(Z * Height + Y) * Width + X] += 1;
}

// CHECK-LABEL: 'triangle':
// CHECK: i2: loop {{.*}} counts from 0 to {{.*}} + -1 * i1;
KERNEL triangle(float *A, int N) {
  for (int I = 0; I < N; I++)
    for (int J = I; J < N; J++)
      A[I * N + J] += 1;
}

// CHECK-LABEL: 'columnRecurrence':
// CHECK: #0 -> #1: distance -2 in i1
KERNEL columnRecurrence(float *A, int N, int Pitch) {
  for (int J = 2; J < N; J++)
    A[J * Pitch + THREAD_X] = A[(J - 2) * Pitch + THREAD_X] + 1;
}

// CHECK-LABEL: 'evenAndOdd':
// CHECK: #0 -> #1: absent in i1
KERNEL evenAndOdd(float *A, int N) {
  for (int J = 0; J < N; J++)
    A[2 * J] = A[2 * J + 1];
}

// CHECK-LABEL: 'twoRows':
// CHECK: #0 -> #1: checkable at run time
KERNEL twoRows(float *A, int To, int From, int N) {
  for (int J = 0; J < N; J++)
    A[To * N + J] = A[From * N + J];
}

// CHECK-LABEL: 'restricted':
// CHECK: #0 -> #1: absent{{$}}
KERNEL restricted(float *__restrict__ A, float *__restrict__ B, int N) {
  for (int J = 0; J < N; J++)
    A[J] = B[J] + 1;
}

// CHECK-LABEL: 'gather':
// CHECK:      #1: conditional load of 4 bytes, global, irregular
// CHECK-NEXT:   address: irregular
// CHECK:      #0 -> #2: absent
// CHECK-NEXT: #1 -> #2: irregular
KERNEL gather(float *Y, float *X, int *Index, int N) {
  for (int J = THREAD_X; J < N; J++)
    if (Index[J] >= 0)
      Y[J] = X[Index[J]];
}

// CHECK-LABEL: 'lookup':
// CHECK: address: %Table + 0 + [0, 1020]
KERNEL lookup(int *Y, int *Table, unsigned char *X, int N) {
  for (int J = 0; J < N; J++)
    Y[J] = Table[X[J]];
}

// CHECK-LABEL: 'loadedBound':
// CHECK: counts from 0 to {{.*}}, if %{{.*}} does not change
KERNEL loadedBound(int *Y, int *Count) {
  for (int J = 0; J < *Count; J++)
    Y[J] = J;
}

struct Arrays {
  float *In, *Out;
};
template <typename F> __device__ void repeat(int N, F Body) {
  for (int J = 0; J < N; J++)
    Body(J);
}

// CHECK-LABEL: 'captured':
// CHECK: #0: load of 4 bytes, global, uniform
// CHECK: #0 -> #1: checkable at run time
KERNEL captured(Arrays P, int N) {
  repeat(N, [=](int J) { P.Out[J] = P.In[J] + 1; });
}

// CHECK-LABEL: 'staged':
// CHECK: synchronises through a barrier
// CHECK: #1: store of 4 bytes, shared, coalesced
// CHECK: #0 -> #1: absent
KERNEL staged(float *X, int N) {
  __shared__ float Tile[32];
  for (int J = 0; J < N; J++) {
    Tile[threadIdx.x] = X[J];
    __syncthreads();
    X[N + THREAD_X] = Tile[31 - threadIdx.x];
  }
}

// Two names for the same bytes.
extern __shared__ float First[];
extern __shared__ float Second[];
// CHECK-LABEL: 'dynamicShared':
// CHECK: #0 -> #1: checkable at run time
KERNEL dynamicShared(int N) {
  for (int J = 0; J < N; J++)
    First[J + 1] = Second[J] + 1;
}
