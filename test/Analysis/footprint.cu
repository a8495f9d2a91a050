// RUN: %simplified | %opt -passes='print<gpuopt-footprint>' -disable-output 2>&1 | FileCheck %s

// CHECK-LABEL: 'filtered':
// CHECK-NEXT: In: reads bytes (min({{.*}}), (N - 1)) * 4 + [4, 7])
// CHECK-NEXT: Out: reads and writes bytes (min({{.*}}), (N - 1)) * 4 + [0, 3])
KERNEL filtered(float *Out, float *In, int N) {
  if (int I = THREAD_X; I < N)
    Out[I] += In[I + 1];
}

// CHECK-LABEL: 'strided':
// CHECK-NEXT: A: writes bytes ([0, max(0, (N - 1))] * Stride * 8 + [0, 7])
KERNEL strided(double *A, int N, int Stride) {
  for (int J = 0; J < N; J++)
    A[J * Stride] = J;
}

// CHECK-LABEL: 'gather':
// CHECK-NEXT: Index: reads bytes [0, 7]
// CHECK-NEXT: In: reads anywhere in its allocation
// CHECK-NEXT: Out: writes bytes [0, 3]
KERNEL gather(float *Out, float *In, long *Index) { *Out = In[*Index]; }

// The counter may start past its limit.
// CHECK-LABEL: 'search':
// CHECK-NEXT: Text: reads and writes anywhere in its allocation
KERNEL search(char *Text, long From, long To) {
  for (long J = From; J != To && Text[J]; J++)
    Text[J] = 1;
}

struct Span {
  int Size;
  short *Data;
};

// CHECK-LABEL: 'field':
// CHECK-NEXT: S@8: writes bytes (S@0 * 2 + [0, 1])
KERNEL field(Span S) { S.Data[S.Size] = 1; }

__device__ float Total;

// CHECK-LABEL: 'elsewhere':
// CHECK-NEXT: Rows: reads bytes [0, 7]
// CHECK-NEXT: other memory: may write
KERNEL elsewhere(float **Rows) { Total = **Rows; }
