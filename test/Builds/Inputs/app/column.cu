__global__ void column(float *Y, const float *A, int N) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  for (int J = 0; J < N; J++)
    Y[I] += A[J * N + I];
}

void sumColumns(float *Y, const float *A, int N) {
  column<<<N / 256, 256>>>(Y, A, N);
}
