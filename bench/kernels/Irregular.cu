// Loops whose addresses come from memory.

#include "harness/Define.cuh"

using namespace gpuopt::bench;

__global__ void spmv(const int *RowStart, const int *Column, const float *Value,
                     const float *X, float *Y, int Rows) {
  int Row = blockIdx.x * blockDim.x + threadIdx.x;
  if (Row >= Rows)
    return;
  Y[Row] = 0;
  for (int K = RowStart[Row]; K < RowStart[Row + 1]; K++)
    Y[Row] += Value[K] * X[Column[K]];
}

// Rows have M entries on average.
GPUOPT_BENCHMARK(spmv, Plain, {"small", 16384, 256}, {"large", 1 << 20, 32}) {
  auto Start = [M](int Row) {
    return Row * M + static_cast<int>((Row * 2654435761U >> 16) % M);
  };
  launch<spmv>(W, {N}, table(W, "RowStart", N + 1, Start),
               indices<int>(W, "Column", (N + 1) * M, N),
               input<float>(W, "Value", (N + 1) * M), input<float>(W, "X", N),
               output<float>(W, "Y", N), N);
}

__global__ void gather(const float *X, const int *Index, float *Out, int N,
                       int Length) {
  int T = blockIdx.x * blockDim.x + threadIdx.x;
  if (T < N)
    for (int J = 0; J < Length; J++)
      Out[J * N + T] = 0.75F * X[Index[J * N + T]] + 1;
}

GPUOPT_BENCHMARK(gather, Plain, {"small", 4096, 128}, {"large", 16384, 512},
                 {"short", 1 << 21, 8}, {"conflict", 16384, 512, true}) {
  float *Out = output<float>(W, "Out", N * M);
  // Each iteration reads what the thread's previous one wrote.
  auto Previous = [N](int I) { return I < N ? I : I - N; };
  launch<gather>(W, {N}, Conflicts ? Out : input<float>(W, "X", N * M),
                 Conflicts ? table(W, "Index", N * M, Previous)
                           : indices<int>(W, "Index", N * M, N * M / 8),
                 Out, N, M);
}

// Each thread adds into a column of its own.
__global__ void scatter(const float *Value, const int *Row, float *Out, int N,
                        int Length) {
  int T = blockIdx.x * blockDim.x + threadIdx.x;
  if (T < N)
    for (int J = 0; J < Length; J++)
      Out[Row[J * N + T] * N + T] += Value[J * N + T];
}

GPUOPT_BENCHMARK(scatter, Plain, {"small", 4096, 128}, {"large", 16384, 512},
                 {"conflict", 16384, 512, true}) {
  // A thread visits every row once, or one row every time.
  auto Row = [=](int I) { return Conflicts ? 0 : (I / N * 167 + I % N) % M; };
  launch<scatter>(W, {N}, input<float>(W, "Value", N * M),
                  table(W, "Row", N * M, Row), output<float>(W, "Out", N * M),
                  N, M);
}

// Each thread counts a run of bytes into bins of its own.
__global__ void histogram(const unsigned char *Bytes, unsigned *Bins,
                          unsigned N, unsigned Length) {
  unsigned T = blockIdx.x * blockDim.x + threadIdx.x;
  if (T < N)
    for (unsigned J = 0; J < Length; J++)
      Bins[T * 256 + Bytes[T * Length + J]]++;
}

GPUOPT_BENCHMARK(histogram, Plain, {"small", 2048, 256}, {"large", 16384, 2048},
                 {"conflict", 16384, 2048, true}) {
  Range Values{0, Conflicts ? 1.0 : 256.0};
  launch<histogram>(W, {N}, input<unsigned char>(W, "Bytes", N * M, Values),
                    output<unsigned>(W, "Bins", N * 256, {0, 16}), N, M);
}
