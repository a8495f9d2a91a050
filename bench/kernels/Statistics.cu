// Statistics and signal analysis. The cost model was not fitted to these.

#include "harness/Define.cuh"

using namespace gpuopt::bench;

// The mean and the mean square of each column.
__global__ void columnMoments(const double *X, double *Mean, double *Square,
                              int Columns, int Rows) {
  int J = blockIdx.x * blockDim.x + threadIdx.x;
  if (J >= Columns)
    return;
  Mean[J] = 0;
  Square[J] = 0;
  for (int I = 0; I < Rows; I++) {
    Mean[J] += X[I * Columns + J] / Rows;
    Square[J] += X[I * Columns + J] * X[I * Columns + J];
  }
}

GPUOPT_BENCHMARK(columnMoments, Plain, {"small", 1024, 512},
                 {"large", 65536, 512}) {
  launch<columnMoments>(W, {N}, input<double>(W, "X", N * M),
                        output<double>(W, "Mean", N),
                        output<double>(W, "Square", N), N, M);
}

// The squared distance from each point to each of 16 centres.
__global__ void centreDistances(const float *Points, const float *Centres,
                                float *Distance, int N, int Features,
                                int Count) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I >= N)
    return;
  for (int C = 0; C < Count; C++) {
    Distance[C * N + I] = 0;
    for (int F = 0; F < Features; F++) {
      float Gap = Points[F * N + I] - Centres[C * Features + F];
      Distance[C * N + I] += Gap * Gap;
    }
  }
}

GPUOPT_BENCHMARK(centreDistances, Plain, {"small", 4096, 64},
                 {"large", 1 << 19, 64}) {
  constexpr int Count = 16;
  launch<centreDistances>(W, {N}, input<float>(W, "Points", N * M),
                          input<float>(W, "Centres", Count * M),
                          output<float>(W, "Distance", Count * N), N, M, Count);
}

// An exponential moving average of each series.
__global__ void movingAverage(const float *X, float *Y, float Decay, int Series,
                              int Steps) {
  int S = blockIdx.x * blockDim.x + threadIdx.x;
  if (S >= Series)
    return;
  Y[S] = X[S];
  for (int T = 1; T < Steps; T++)
    Y[T * Series + S] = Y[(T - 1) * Series + S] +
                        Decay * (X[T * Series + S] - Y[(T - 1) * Series + S]);
}

GPUOPT_BENCHMARK(movingAverage, Plain, {"small", 2048, 512},
                 {"large", 65536, 512}) {
  launch<movingAverage>(W, {N}, input<float>(W, "X", N * M),
                        output<float>(W, "Y", N * M), 0.1F, N, M);
}

// The cosine of the angle between matching rows of two matrices.
__global__ void cosineSimilarity(const float *A, const float *B, float *Cosine,
                                 size_t Rows, size_t Width) {
  size_t Row = blockIdx.x * blockDim.x + threadIdx.x;
  if (Row >= Rows)
    return;
  float Dot = 0, NormA = 0, NormB = 0;
  for (size_t J = 0; J < Width; J++) {
    float X = A[Row * Width + J], Y = B[Row * Width + J];
    Dot += X * Y;
    NormA += X * X;
    NormB += Y * Y;
  }
  Cosine[Row] = Dot * rsqrtf(NormA * NormB);
}

GPUOPT_BENCHMARK(cosineSimilarity, Plain, {"small", 2048, 256},
                 {"large", 65536, 512}) {
  launch<cosineSimilarity>(W, {N}, input<float>(W, "A", N * M),
                           input<float>(W, "B", N * M),
                           output<float>(W, "Cosine", N), N, M);
}

// The sum of absolute differences between matching rows of two images.
__global__ void rowDifference(const unsigned char *A, const unsigned char *B,
                              unsigned *Sum, int Rows, int Width) {
  int Row = blockIdx.x * blockDim.x + threadIdx.x;
  if (Row >= Rows)
    return;
  Sum[Row] = 0;
  for (int J = 0; J < Width; J++)
    Sum[Row] += abs(A[Row * Width + J] - B[Row * Width + J]);
}

GPUOPT_BENCHMARK(rowDifference, Plain, {"small", 1024, 1024},
                 {"large", 32768, 2048}) {
  launch<rowDifference>(W, {N}, input<unsigned char>(W, "A", N * M, {0, 256}),
                        input<unsigned char>(W, "B", N * M, {0, 256}),
                        output<unsigned>(W, "Sum", N), N, M);
}

// A Gaussian kernel density estimate at each query point.
__global__ void kernelDensity(const float *Samples, const float *Queries,
                              float *Density, float Sharpness, int N,
                              int Count) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I >= N)
    return;
  Density[I] = 0;
  for (int J = 0; J < Count; J++) {
    float Gap = Queries[I] - Samples[J];
    Density[I] += expf(-Sharpness * Gap * Gap);
  }
}

GPUOPT_BENCHMARK(kernelDensity, Plain, {"small", 4096, 1024},
                 {"large", 1 << 19, 1024}) {
  launch<kernelDensity>(W, {N}, input<float>(W, "Samples", M),
                        input<float>(W, "Queries", N),
                        output<float>(W, "Density", N), 8.0F, N, M);
}
