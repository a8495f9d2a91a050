// Dense linear algebra. Matrices are row-major.

#include "harness/Define.cuh"

using namespace gpuopt::bench;

__global__ void gemm(const float *A, const float *B, float *C, float Alpha,
                     float Beta, int N) {
  int J = blockIdx.x * blockDim.x + threadIdx.x;
  int I = blockIdx.y * blockDim.y + threadIdx.y;
  if (I < N && J < N) {
    C[I * N + J] *= Beta;
    for (int K = 0; K < N; K++)
      C[I * N + J] += Alpha * A[I * N + K] * B[K * N + J];
  }
}

GPUOPT_BENCHMARK(gemm, Plain, {"small", 256}, {"large", 2048}) {
  launch<gemm>(W, {N, N}, input<float>(W, "A", N * N),
               input<float>(W, "B", N * N), output<float>(W, "C", N * N), 1.5F,
               0.5F, N);
}

__global__ void gemmTransposed(const float *A, const float *B, float *C,
                               unsigned N) {
  unsigned J = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned I = blockIdx.y * blockDim.y + threadIdx.y;
  if (I >= N || J >= N)
    return;
  for (unsigned K = 0; K < N; K++)
    C[I * N + J] += A[I * N + K] * B[J * N + K];
}

GPUOPT_BENCHMARK(gemmTransposed, Plain, {"small", 256}, {"large", 1280}) {
  launch<gemmTransposed>(W, {N, N}, input<float>(W, "A", N * N),
                         input<float>(W, "B", N * N),
                         output<float>(W, "C", N * N), N);
}

__global__ void matvecRow(const float *A, const float *X, float *Y, int Rows,
                          int Columns) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I < Rows)
    for (int J = 0; J < Columns; J++)
      Y[I] += A[I * Columns + J] * X[J];
}

GPUOPT_BENCHMARK(matvecRow, Plain, {"small", 512, 512}, {"large", 4096, 4096},
                 {"odd", 4096, 4095}, {"short", 1 << 22, 8},
                 {"shorter", 1 << 22, 5}, {"shortest", 1 << 22, 2}) {
  launch<matvecRow>(W, {N}, input<float>(W, "A", N * M),
                    input<float>(W, "X", M), output<float>(W, "Y", N), N, M);
}

__global__ void matvecColumn(const float *A, const float *X, float *Y,
                             size_t Columns, size_t Rows) {
  size_t J = blockIdx.x * blockDim.x + threadIdx.x;
  if (J < Columns)
    for (size_t I = 0; I < Rows; I++)
      Y[J] += A[I * Columns + J] * X[I];
}

GPUOPT_BENCHMARK(matvecColumn, Plain, {"small", 512, 512},
                 {"large", 4096, 4096}, {"odd", 4095, 4095},
                 {"short", 1 << 22, 8}, {"shorter", 1 << 22, 5},
                 {"shortest", 1 << 22, 2}) {
  launch<matvecColumn>(W, {N}, input<float>(W, "A", N * M),
                       input<float>(W, "X", M), output<float>(W, "Y", N), N, M);
}

__global__ void matvecHalf(const __half *A, const __half *X, float *Y, int Rows,
                           int Columns) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I >= Rows)
    return;
  const __half *Row = A + static_cast<size_t>(I) * Columns;
  Y[I] = 0;
  for (int J = 0; J < Columns; J++)
    Y[I] += __half2float(Row[J]) * __half2float(X[J]);
}

GPUOPT_BENCHMARK(matvecHalf, Plain, {"small", 512, 512},
                 {"large", 16384, 2048}) {
  launch<matvecHalf>(W, {N}, input<__half>(W, "A", N * M),
                     input<__half>(W, "X", M), output<float>(W, "Y", N), N, M);
}

__global__ void covariance(const float *Data, float *Cov, int Variables,
                           int Samples) {
  int P = blockIdx.x * blockDim.x + threadIdx.x;
  if (P >= Variables)
    return;
  for (int Q = P; Q < Variables; Q++) {
    Cov[P * Variables + Q] = 0;
    for (int S = 0; S < Samples; S++)
      Cov[P * Variables + Q] +=
          Data[S * Variables + P] * Data[S * Variables + Q];
    Cov[Q * Variables + P] = Cov[P * Variables + Q];
  }
}

GPUOPT_BENCHMARK(covariance, Plain, {"small", 96, 96}, {"large", 320, 320}) {
  launch<covariance>(W, {N}, input<float>(W, "Data", N * M),
                     output<float>(W, "Cov", N * N), N, M);
}

// C += A B, where A is upper triangular.
__global__ void triangularProduct(const double *A, const double *B, double *C,
                                  int N) {
  int J = blockIdx.x * blockDim.x + threadIdx.x;
  int I = blockIdx.y * blockDim.y + threadIdx.y;
  if (I < N && J < N)
    for (int K = I; K < N; K++)
      C[I * N + J] += A[I * N + K] * B[K * N + J];
}

GPUOPT_BENCHMARK(triangularProduct, Plain, {"small", 256}, {"large", 1536}) {
  launch<triangularProduct>(W, {N, N}, input<double>(W, "A", N * N),
                            input<double>(W, "B", N * N),
                            output<double>(W, "C", N * N), N);
}
