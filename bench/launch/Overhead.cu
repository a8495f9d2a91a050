//===- Overhead.cu - What choosing a variant adds to a launch -------------===//
//
// Prints the host's nanoseconds a launch. Build it with and without the plugin,
// and compare; with GPUOPT_LOG=1 it launches each case once, to show the
// choice.
//
//===----------------------------------------------------------------------===//

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr int Width = 1024, LongLoop = 512;

__global__ void empty() {}

__global__ void columns(float *Out, const float *In, int Height) {
  int Column = blockIdx.x * blockDim.x + threadIdx.x;
  for (int Row = 0; Row < Height; ++Row)
    Out[Column] += In[Row * Width + Column];
}

__global__ void gather(float *Out, const float *In, const int *Index,
                       int Height) {
  int Column = blockIdx.x * blockDim.x + threadIdx.x;
  for (int Row = 0; Row < Height; ++Row)
    Out[Column] += In[Index[Row * Width + Column]];
}

static void check(cudaError_t Status) {
  if (!Status)
    return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(Status));
  std::exit(EXIT_FAILURE);
}

template <typename T> static T *zeros(size_t Count) {
  T *Memory = nullptr;
  check(cudaMalloc(&Memory, Count * sizeof(T)));
  check(cudaMemset(Memory, 0, Count * sizeof(T)));
  return Memory;
}

template <typename LaunchT>
static void report(const char *Name, LaunchT Launch) {
  // A batch fits the driver's queue, so the host never waits for the GPU.
  constexpr int Batches = 41, Launches = 100;
  Launch();
  check(cudaGetLastError());
  if (std::getenv("GPUOPT_LOG"))
    return;
  std::vector<double> Times(Batches);
  for (double &Time : Times) {
    check(cudaDeviceSynchronize());
    auto Start = std::chrono::steady_clock::now();
    for (int I = 0; I != Launches; ++I)
      Launch();
    std::chrono::duration<double, std::nano> Taken =
        std::chrono::steady_clock::now() - Start;
    Time = Taken.count() / Launches;
  }
  std::sort(Times.begin(), Times.end());
  std::printf("%-24s %8.0f %8.0f\n", Name, Times[Batches / 2], Times.front());
}

int main() {
  constexpr int Threads = 256, Blocks = Width / Threads;
  float *Out = zeros<float>(Width), *In = zeros<float>(LongLoop * Width);
  int *Index = zeros<int>(LongLoop * Width);
  std::printf("%-24s %8s %8s\n", "ns a launch", "median", "least");
  report("no variants", [] { empty<<<1, 32>>>(); });
  report("too small", [=] { columns<<<1, 32>>>(Out, In, 1); });
  report("proved by ranges",
         [=] { columns<<<Blocks, Threads>>>(Out, In, LongLoop); });
  report("proved by allocations",
         [=] { gather<<<Blocks, Threads>>>(Out, In, Index, LongLoop); });
  check(cudaDeviceSynchronize());
}
