// Kernels that are already well tuned, and must not get slower.

#include "harness/Define.cuh"

using namespace gpuopt::bench;

constexpr int TileSide = 64;
constexpr int TileDepth = 16;
constexpr int TileThreads = 256;

// A block computes a tile of C through shared memory, each thread 4x4 cells.
__global__ void __launch_bounds__(TileThreads)
    tiledGemm(const float *A, const float *B, float *C, int N) {
  __shared__ __align__(16) float TileA[TileDepth][TileSide + 4];
  __shared__ __align__(16) float TileB[TileDepth][TileSide];
  int Tiles = (N + TileSide - 1) / TileSide;
  int Top = blockIdx.x / Tiles * TileSide;
  int Left = blockIdx.x % Tiles * TileSide;
  int Row = threadIdx.x / 16 * 4;
  int Column = threadIdx.x % 16 * 4;
  float Sum[4][4] = {};
  for (int Base = 0; Base < N; Base += TileDepth) {
#pragma unroll
    for (int Pass = 0; Pass < TileSide * TileDepth / TileThreads; Pass++) {
      int E = Pass * TileThreads + threadIdx.x;
      int I = Top + E / TileDepth, KA = Base + E % TileDepth;
      int J = Left + E % TileSide, KB = Base + E / TileSide;
      TileA[E % TileDepth][E / TileDepth] = I < N && KA < N ? A[I * N + KA] : 0;
      TileB[E / TileSide][E % TileSide] = J < N && KB < N ? B[KB * N + J] : 0;
    }
    __syncthreads();
#pragma unroll
    for (int K = 0; K < TileDepth; K++)
#pragma unroll
      for (int E = 0; E < 16; E++)
        Sum[E / 4][E % 4] += TileA[K][Row + E / 4] * TileB[K][Column + E % 4];
    __syncthreads();
  }
#pragma unroll
  for (int E = 0; E < 16; E++) {
    int I = Top + Row + E / 4, J = Left + Column + E % 4;
    if (I < N && J < N)
      C[I * N + J] = Sum[E / 4][E % 4];
  }
}

GPUOPT_BENCHMARK(tiledGemm, Tuned | Cooperative, {"small", 256},
                 {"large", 2048}) {
  int Tiles = (N + TileSide - 1) / TileSide;
  launch<tiledGemm>(W, {Tiles * Tiles * TileThreads},
                    input<float>(W, "A", N * N), input<float>(W, "B", N * N),
                    output<float>(W, "C", N * N), N);
}

static __device__ float warpSum(float Value) {
#pragma unroll
  for (int Distance = 16; Distance > 0; Distance /= 2)
    Value += __shfl_down_sync(~0U, Value, Distance);
  return Value;
}

// Leaves one sum for each block.
__global__ void shuffleReduction(const float *X, float *Sums, int N) {
  __shared__ float WarpSums[32];
  float Sum = 0;
#pragma unroll 4
  for (int I = blockIdx.x * blockDim.x + threadIdx.x; I < N;
       I += blockDim.x * gridDim.x)
    Sum += X[I];
  Sum = warpSum(Sum);
  if (threadIdx.x % 32 == 0)
    WarpSums[threadIdx.x / 32] = Sum;
  __syncthreads();
  if (threadIdx.x < 32) {
    Sum = warpSum(threadIdx.x < blockDim.x / 32 ? WarpSums[threadIdx.x] : 0);
    if (threadIdx.x == 0)
      Sums[blockIdx.x] = Sum;
  }
}

GPUOPT_BENCHMARK(shuffleReduction, Tuned | Cooperative, {"small", 1 << 18},
                 {"large", 1 << 26}) {
  launch<shuffleReduction>(W, {ResidentThreads}, input<float>(W, "X", N),
                           output<float>(W, "Sums", ResidentThreads / 32), N);
}

__global__ void vectorCopy(const float4 *__restrict__ From,
                           float4 *__restrict__ To, int N) {
  for (int I = blockIdx.x * blockDim.x + threadIdx.x; I < N;
       I += blockDim.x * gridDim.x)
    To[I] = From[I];
}

GPUOPT_BENCHMARK(vectorCopy, Tuned | Restrict, {"small", 1 << 18},
                 {"large", 1 << 23}) {
  launch<vectorCopy>(W, {ResidentThreads}, input<float4, float>(W, "From", N),
                     output<float4, float>(W, "To", N), N);
}
