// Stencils and image filters. Threads cover the interior of the domain.

#include "harness/Define.cuh"

using namespace gpuopt::bench;

__global__ void stencil2D(const float *In, float *Out, int N) {
  int X = blockIdx.x * blockDim.x + threadIdx.x + 1;
  int Y = blockIdx.y * blockDim.y + threadIdx.y + 1;
  if (X < N - 1 && Y < N - 1)
    Out[Y * N + X] =
        0.2F * (In[Y * N + X] + In[Y * N + X - 1] + In[Y * N + X + 1] +
                In[(Y - 1) * N + X] + In[(Y + 1) * N + X]);
}

GPUOPT_BENCHMARK(stencil2D, Plain, {"small", 512}, {"large", 6144}) {
  launch<stencil2D>(W, {N, N}, input<float>(W, "In", N * N),
                    output<float>(W, "Out", N * N), N);
}

// Each thread marches up a column.
__global__ void heat3D(const float *In, float *Out, float Rate, int N,
                       int Depth) {
  int X = blockIdx.x * blockDim.x + threadIdx.x + 1;
  int Y = blockIdx.y * blockDim.y + threadIdx.y + 1;
  if (X >= N - 1 || Y >= N - 1)
    return;
  for (int Z = 1; Z < Depth - 1; Z++) {
    int C = (Z * N + Y) * N + X;
    Out[C] = In[C] + Rate * (In[C - 1] + In[C + 1] + In[C - N] + In[C + N] +
                             In[C - N * N] + In[C + N * N] - 6 * In[C]);
  }
}

GPUOPT_BENCHMARK(heat3D, Plain, {"small", 64, 64}, {"large", 384, 256}) {
  launch<heat3D>(W, {N, N}, input<float>(W, "In", N * N * M),
                 output<float>(W, "Out", N * N * M), 0.1F, N, M);
}

__global__ void fir(const float *Signal, const float *Taps, float *Out,
                    unsigned N, unsigned TapCount) {
  unsigned I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I >= N)
    return;
  Out[I] = 0;
  for (unsigned T = 0; T < TapCount; T++)
    Out[I] += Taps[T] * Signal[I + T];
}

GPUOPT_BENCHMARK(fir, Plain, {"small", 1 << 14, 64}, {"large", 1 << 22, 128},
                 {"short", 1 << 22, 5}) {
  launch<fir>(W, {N}, input<float>(W, "Signal", N + M),
              input<float>(W, "Taps", M), output<float>(W, "Out", N), N, M);
}

// Pixels beyond the border repeat the nearest one.
__global__ void imageFilter(const float *Image, const float *Weights,
                            float *Out, int N, int Radius) {
  int X = blockIdx.x * blockDim.x + threadIdx.x;
  int Y = blockIdx.y * blockDim.y + threadIdx.y;
  if (X >= N || Y >= N)
    return;
  Out[Y * N + X] = 0;
  for (int DY = -Radius; DY <= Radius; DY++)
    for (int DX = -Radius; DX <= Radius; DX++) {
      int SX = min(max(X + DX, 0), N - 1);
      int SY = min(max(Y + DY, 0), N - 1);
      Out[Y * N + X] += Image[SY * N + SX] *
                        Weights[(DY + Radius) * (2 * Radius + 1) + DX + Radius];
    }
}

GPUOPT_BENCHMARK(imageFilter, Plain, {"small", 256, 2}, {"large", 2048, 7}) {
  launch<imageFilter>(W, {N, N}, input<float>(W, "Image", N * N),
                      input<float>(W, "Weights", (2 * M + 1) * (2 * M + 1)),
                      output<float>(W, "Out", N * N), N, M);
}
