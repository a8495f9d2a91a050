//===- Launches.cu - Variants change nothing else in one object -----------===//

#include "Kernels.cuh"
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <thread>

/// Only allocations can prove that this does not read what it writes.
__global__ void gather(int *Out, const int *In, const int *Index, int Width,
                       int Height) {
  addColumn(Out, Width, Height, [=](int Cell) { return In[Index[Cell]]; });
}

/// Faults unless it has \p Words of shared memory.
__global__ void staged(int *Out, const int *In, int Width, int Height,
                       int Words) {
  extern __shared__ int Biases[];
  Biases[Words - 1 - threadIdx.x] = 1;
  __syncthreads();
  int Bias = Biases[Words - blockDim.x + threadIdx.x];
  addColumn(Out, Width, Height, [=](int Cell) { return In[Cell] + Bias; });
}

__global__ void __launch_bounds__(Threads)
    bounded(int *Out, const int *In, int Width, int Height) {
  addColumn(Out, Width, Height, [=](int Cell) { return In[Cell]; });
}

/// The plugin cannot see what a call through this reaches.
static cudaError_t (*volatile SetUnseen)(const void *, cudaFuncAttribute,
                                         int) = cudaFuncSetAttribute;
static cudaError_t (*volatile LaunchUnseen)(const void *, dim3, dim3, void **,
                                            size_t,
                                            cudaStream_t) = cudaLaunchKernel;

template <typename BodyT> static cudaGraphExec_t capture(BodyT Body) {
  cudaStream_t Stream = createStream();
  cudaGraph_t Graph = nullptr;
  cudaGraphExec_t Executable = nullptr;
  SUCCEEDS(cudaStreamBeginCapture(Stream, cudaStreamCaptureModeGlobal));
  Body(Stream);
  SUCCEEDS(cudaStreamEndCapture(Stream, &Graph));
  SUCCEEDS(cudaGraphInstantiate(&Executable, Graph));
  return Executable;
}

static void expectGather(const char *Plan, Problem P) {
  std::vector<int> Identity(Cells);
  std::iota(Identity.begin(), Identity.end(), 0);
  int *Index = allocate<int>(Cells);
  SUCCEEDS(cudaMemcpy(Index, Identity.data(), Cells * sizeof(int),
                      cudaMemcpyDefault));
  gather<<<Blocks, Threads>>>(P.Out, P.In, Index, Columns, Rows);
  P.expectSolved();
  expectLog(Plan);
}

/// \p Pool holds a problem's input and output.
static void expectPooled(int *Pool) {
  expectSum<0>(Split, Problem(Pool, Pool + Cells));
  for (int Row : {1, Rows - 1})
    expectSum<0>(Merged, Problem(Pool, Pool + Row * Columns));
  for (int Row : {1, Rows})
    expectGather(Merged, Problem(Pool, Pool + Row * Columns));
}
constexpr size_t PoolBytes = (Cells + Columns) * sizeof(int);

template <auto Kernel>
static void expectSameError(dim3 Grid, dim3 Block, size_t SharedBytes = 0,
                            int Line = __builtin_LINE()) {
  Problem P;
  int Width = Columns, Height = Rows, Words = Threads;
  void *Arguments[] = {static_cast<void *>(&P.Out), static_cast<void *>(&P.In),
                       &Width, &Height, &Words};
  const void *Stub = reinterpret_cast<const void *>(Kernel);
  cudaError_t Found = cudaLaunchKernel(reinterpret_cast<const void *>(Kernel),
                                       Grid, Block, Arguments, SharedBytes),
              FoundLast = cudaGetLastError();
  expectLog(Original, 1, Line);
  cudaError_t Wanted =
      LaunchUnseen(Stub, Grid, Block, Arguments, SharedBytes, nullptr);
  expect(Wanted && Found == Wanted, cudaGetErrorName(Wanted), Line);
  expect(FoundLast == cudaGetLastError(), "the same last error", Line);
  P.expectSolved(0, /*Runs=*/0, Line);
}

static void expectStaged(int Bytes) {
  Problem P;
  staged<<<Blocks, Threads, Bytes>>>(P.Out, P.In, Columns, Rows,
                                     Bytes / sizeof(int));
  P.expectSolved(1);
  expectLog(Proved);
}

static void firstCall() {
  sum<0><<<Blocks, Threads>>>(nullptr, nullptr, 0, 0);
  SUCCEEDS(cudaDeviceSynchronize());
  EXPECT(takeLog().size() == 1);
  expectSum<0>(Split);
}

static void streams() {
  Problem P;
  cudaStream_t Stream = createStream();
  whileBlocked(Stream, [&] {
    launchSum<0>(P, Stream);
    EXPECT(P.matches(0, /*Runs=*/0));
  });
  for (cudaStream_t Next : {cudaStreamLegacy, cudaStreamPerThread}) {
    SUCCEEDS(cudaDeviceSynchronize());
    launchSum<0>(P, Next);
  }
  P.expectSolved(0, /*Runs=*/3);
  expectLog(Split, 3);
}

static void legacyStream() {
  Problem P;
  whileBlocked(createStream(cudaStreamDefault), [&] {
    launchSum<0>(P);
    int Sum = -1;
    cudaStream_t Reader = createStream();
    SUCCEEDS(
        cudaMemcpyAsync(&Sum, P.Out, sizeof(Sum), cudaMemcpyDefault, Reader));
    SUCCEEDS(cudaStreamSynchronize(Reader));
    EXPECT(Sum == 0);
  });
  P.expectSolved();
  expectLog(Split);
}

/// The threads race to load the kernel, in their first call of CUDA.
static void hostThreads() {
  constexpr int Runs = 20;
  std::vector<Problem> Problems(8);
  std::vector<std::thread> Workers;
  Workers.reserve(Problems.size());
  for (Problem &P : Problems)
    Workers.emplace_back([&P] {
      for (int Run = 0; Run != Runs; ++Run)
        launchSum<1>(P, cudaStreamPerThread);
      P.expectSolved(1, Runs);
    });
  for (std::thread &Worker : Workers)
    Worker.join();
  expectLog(Split, Problems.size() * Runs);
}

static void otherVariantLater() {
  expectSum<3>(Split);
  int *Pool = allocate<int>(Cells);
  Problem P(Pool, Pool + Columns);
  cudaStream_t Stream = createStream();
  whileBlocked(createStream(), [&] {
    launchSum<3>(P, Stream);
    SUCCEEDS(cudaStreamSynchronize(Stream));
  });
  P.expectSolved(3);
  expectLog(Merged);
}

static void sharedMemory() {
  constexpr auto Limit = cudaFuncAttributeMaxDynamicSharedMemorySize;
  constexpr int KB = 1024;
  expectStaged(48 * KB);
  expectSameError<staged>(Blocks, Threads, 64 * KB);
  SUCCEEDS(cudaFuncSetAttribute(staged, Limit, 56 * KB));
  expectStaged(56 * KB);
  SUCCEEDS(SetUnseen(reinterpret_cast<const void *>(staged), Limit, 64 * KB));
  SUCCEEDS(cudaFuncSetAttribute(
      staged, cudaFuncAttributePreferredSharedMemoryCarveout, 100));
  expectStaged(64 * KB);
  SUCCEEDS(cudaFuncSetAttribute(staged, Limit, 16 * KB));
  expectSameError<staged>(Blocks, Threads, 32 * KB);
}

static void clusters() {
  int Supported = 0;
  SUCCEEDS(cudaDeviceGetAttribute(&Supported, cudaDevAttrClusterLaunch, 0));
  expectSum<4>(Split);
  if (!Supported)
    return;
  constexpr cudaFuncAttribute Extents[] = {
      cudaFuncAttributeRequiredClusterWidth,
      cudaFuncAttributeRequiredClusterHeight,
      cudaFuncAttributeRequiredClusterDepth};
  // One extent without the others is invalid.
  for (cudaFuncAttribute Extent : Extents) {
    SUCCEEDS(cudaFuncSetAttribute(sum<4>, Extent, 2));
    expectSameError<sum<4>>(Blocks, Threads);
    SUCCEEDS(cudaFuncSetAttribute(sum<4>, Extent, 0));
  }
  for (cudaFuncAttribute Extent : Extents)
    SUCCEEDS(cudaFuncSetAttribute(sum<4>, Extent, Extent == *Extents ? 2 : 1));
  expectSum<4>(Original);
  expectSameError<sum<4>>(3, Threads);
}

/// The first launch of each kernel comes during the capture.
static void graphs() {
  Problem Captured, Beside;
  cudaStream_t Other = createStream();
  cudaGraphExec_t Graph = capture([&](cudaStream_t Stream) {
    launchSum<5>(Captured, Stream);
    expectLog(Original);
    launchSum<6>(Beside, Other);
    expectLog(Split);
  });
  Beside.expectSolved(6);
  for (int Runs : {1, 2}) {
    SUCCEEDS(cudaGraphLaunch(Graph, Other));
    Captured.expectSolved(5, Runs);
  }
  expectSum<5>(Split);
}

static void separateAllocations() {
  expectGather(Split, Problem());
  int *Pool = allocate<int>(Cells + Columns);
  expectPooled(Pool);
}

static void streamOrderedMemory() {
  int *Pool = nullptr;
  SUCCEEDS(cudaMallocAsync(&Pool, PoolBytes, nullptr));
  expectPooled(Pool);
  expectGather(Split, Problem(Pool));
}

static void managedMemory() {
  int *Pool = nullptr;
  SUCCEEDS(cudaMallocManaged(&Pool, PoolBytes));
  expectPooled(Pool);
  expectGather(Split, Problem(Pool));
}

static void mappedMemory() {
  int *Pool = nullptr;
  SUCCEEDS(cudaHostAlloc(&Pool, PoolBytes, cudaHostAllocMapped));
  expectPooled(Pool);
  // The driver does not tell such memory from pieces of one registered array.
  expectGather(Merged, Problem(Pool));
}

/// Splitting or merging would make some of these valid.
static void invalidLaunches() {
  expectSameError<sum<7>>(0, Threads);
  expectSameError<sum<7>>(Blocks, 0);
  expectSameError<sum<7>>(1, 2048);
  expectSameError<sum<7>>(1U << 31, 32);
  expectSameError<sum<7>>({1, 65536}, 32);
  expectSameError<sum<7>>(1, {1, 1, 65});
  expectSameError<sum<7>>(Blocks, Threads, 1 << 20);
  expectSameError<bounded>(Blocks / 2, 2 * Threads);
  expectSum<7>(Split);
}

static void earlierError() {
  Problem P;
  for (int Run = 0; Run != 2; ++Run) {
    cudaError_t Earlier = cudaSetDevice(-1);
    launchSum<8>(P);
    EXPECT(Earlier && cudaGetLastError() == Earlier);
  }
  P.expectSolved(8, /*Runs=*/2);
  expectLog(Split, 2);
}

static void reset() {
  expectSum<0>(Split);
  SUCCEEDS(cudaDeviceReset());
  firstCall();
  SUCCEEDS(cudaFuncSetAttribute(
      staged, cudaFuncAttributeMaxDynamicSharedMemorySize, 64 * 1024));
  expectStaged(64 * 1024);
}

/// Its destructor runs after the kernels have been unregistered.
static const struct LateLaunch {
  ~LateLaunch() {
    size_t Zero = 0;
    void *Arguments[] = {&Zero, &Zero, &Zero, &Zero};
    const void *Stub = reinterpret_cast<const void *>(sum<0>);
    bool Same = LaunchUnseen(Stub, Blocks, Threads, Arguments, 0, nullptr) ==
                cudaLaunchKernel(sum<0>, Blocks, Threads, Arguments);
    std::printf("%s: a launch at exit\n", Same ? "ok" : "FAILED");
    std::fflush(stdout);
    if (!Same)
      std::_Exit(EXIT_FAILURE);
  }
} AtExit;

static const Check Checks[] = {
    {"a launch as the first call of CUDA", firstCall},
    {"streams", streams},
    {"the legacy stream waits for the others", legacyStream},
    {"host threads", hostThreads},
    {"a second variant runs while a kernel spins", otherVariantLater},
    {"dynamic shared memory", sharedMemory},
    {"clusters set by attribute", clusters},
    {"graph capture", graphs},
    {"separate and pooled allocations", separateAllocations},
    {"cudaMallocAsync", streamOrderedMemory},
    {"managed memory", managedMemory},
    {"mapped memory", mappedMemory},
    {"invalid launches", invalidLaunches},
    {"an earlier error stays", earlierError},
    {"cudaDeviceReset", reset}};
