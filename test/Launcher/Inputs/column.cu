#include "column.h"

__global__ void column(float *Sums, const float *Matrix, int N) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I < N)
    for (int J = 0; J < N; J++)
      Sums[I] += Matrix[J * N + I];
}

void launch(float *Sums, const float *Matrix, int N) {
  column<<<(N + 63) / 64, 64>>>(Sums, Matrix, N);
}
