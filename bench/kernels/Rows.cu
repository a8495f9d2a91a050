// Kernels in which each thread walks a row.

#include "harness/Define.cuh"

using namespace gpuopt::bench;

__global__ void layerNorm(const float *X, const float *Gain, const float *Bias,
                          float *Y, int Rows, int Width) {
  int Row = blockIdx.x * blockDim.x + threadIdx.x;
  if (Row >= Rows)
    return;
  float Mean = 0;
  for (int J = 0; J < Width; J++)
    Mean += X[Row * Width + J];
  Mean /= Width;
  float Variance = 0;
  for (int J = 0; J < Width; J++) {
    float Centred = X[Row * Width + J] - Mean;
    Variance += Centred * Centred;
  }
  float Scale = rsqrtf(Variance / Width + 1e-5F);
  for (int J = 0; J < Width; J++)
    Y[Row * Width + J] =
        (X[Row * Width + J] - Mean) * Scale * Gain[J] + Bias[J];
}

GPUOPT_BENCHMARK(layerNorm, Plain, {"small", 8192, 768}, {"large", 65536, 768},
                 {"short", 1 << 22, 8}) {
  launch<layerNorm>(W, {N}, input<float>(W, "X", N * M),
                    input<float>(W, "Gain", M), input<float>(W, "Bias", M),
                    output<float>(W, "Y", N * M), N, M);
}

__global__ void softmax(const float *X, float *Y, size_t Rows, size_t Width) {
  size_t Row = blockIdx.x * blockDim.x + threadIdx.x;
  if (Row >= Rows)
    return;
  const float *In = X + Row * Width;
  float *Out = Y + Row * Width;
  float Largest = In[0];
  for (size_t J = 1; J < Width; J++)
    Largest = fmaxf(Largest, In[J]);
  float Sum = 0;
  for (size_t J = 0; J < Width; J++) {
    Out[J] = expf(In[J] - Largest);
    Sum += Out[J];
  }
  for (size_t J = 0; J < Width; J++)
    Out[J] /= Sum;
}

GPUOPT_BENCHMARK(softmax, Plain, {"small", 2048, 256}, {"large", 32768, 1000}) {
  launch<softmax>(W, {N}, input<float>(W, "X", N * M, {-8, 8}),
                  output<float>(W, "Y", N * M), N, M);
}

__global__ void prefixSum(const unsigned *X, unsigned *Y, int Rows, int Width) {
  int Row = blockIdx.x * blockDim.x + threadIdx.x;
  if (Row >= Rows)
    return;
  Y[Row * Width] = X[Row * Width];
  for (int J = 1; J < Width; J++)
    Y[Row * Width + J] = Y[Row * Width + J - 1] + X[Row * Width + J];
}

GPUOPT_BENCHMARK(prefixSum, Plain, {"small", 1024, 256},
                 {"large", 16384, 2048}) {
  launch<prefixSum>(W, {N}, input<unsigned>(W, "X", N * M, {0, 1000}),
                    output<unsigned>(W, "Y", N * M, {0, 1000}), N, M);
}
