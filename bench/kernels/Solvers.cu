// Steps of linear solvers.

#include "harness/Define.cuh"

using namespace gpuopt::bench;

__global__ void jacobiStep(const double *A, const double *B, const double *X,
                           double *Next, int N) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I >= N)
    return;
  Next[I] = B[I];
  for (int J = 0; J < N; J++)
    if (J != I)
      Next[I] -= A[I * N + J] * X[J];
  Next[I] /= A[I * N + I];
}

GPUOPT_BENCHMARK(jacobiStep, Plain, {"small", 512}, {"large", 4096}) {
  launch<jacobiStep>(W, {N}, input<double>(W, "A", N * N, {1, 2}),
                     input<double>(W, "B", N), input<double>(W, "X", N),
                     output<double>(W, "Next", N), N);
}

// Moves along P, and leaves each thread's share of the residual's square.
__global__ void conjugateGradientStep(double *X, double *R, const double *P,
                                      const double *AP, double *Partial,
                                      double Alpha, int N) {
  int Thread = blockIdx.x * blockDim.x + threadIdx.x;
  Partial[Thread] = 0;
  for (int I = Thread; I < N; I += blockDim.x * gridDim.x) {
    X[I] += Alpha * P[I];
    R[I] -= Alpha * AP[I];
    Partial[Thread] += R[I] * R[I];
  }
}

GPUOPT_BENCHMARK(conjugateGradientStep, Plain, {"small", 1 << 17},
                 {"large", 1 << 23}) {
  constexpr int Count = ResidentThreads / 8;
  launch<conjugateGradientStep>(
      W, {Count}, output<double>(W, "X", N), output<double>(W, "R", N),
      input<double>(W, "P", N), input<double>(W, "AP", N),
      output<double>(W, "Partial", Count), 0.25, N);
}

struct TridiagonalSystems {
  const float *Lower;
  const float *Diagonal;
  float *Upper;
  float *X;
};

// The Thomas algorithm, a thread a system. The systems are interleaved.
__global__ void tridiagonalSweep(TridiagonalSystems S, int Count, int Length) {
  int T = blockIdx.x * blockDim.x + threadIdx.x;
  if (T >= Count)
    return;
  S.Upper[T] /= S.Diagonal[T];
  S.X[T] /= S.Diagonal[T];
  for (int K = 1; K < Length; K++) {
    int I = K * Count + T;
    float Pivot = S.Diagonal[I] - S.Lower[I] * S.Upper[I - Count];
    S.Upper[I] /= Pivot;
    S.X[I] = (S.X[I] - S.Lower[I] * S.X[I - Count]) / Pivot;
  }
  for (int K = Length - 2; K >= 0; K--)
    S.X[K * Count + T] -= S.Upper[K * Count + T] * S.X[(K + 1) * Count + T];
}

GPUOPT_BENCHMARK(tridiagonalSweep, Plain, {"small", 1024, 128},
                 {"large", 16384, 1024}, {"short", 1 << 21, 8}) {
  TridiagonalSystems S{input<float>(W, "Lower", N * M),
                       input<float>(W, "Diagonal", N * M, {3, 4}),
                       output<float>(W, "Upper", N * M),
                       output<float>(W, "X", N * M)};
  launch<tridiagonalSweep>(W, {N}, S, N, M);
}
