//===- Invisible.cu - The runtime neither waits nor makes CUDA fail -------===//

#include "Kernels.cuh"
#include <cstdlib>
#include <cstring>
#include <thread>

__global__ void withoutVariants(volatile int *Flag) {
  while (*Flag)
    ;
}

/// The plugin cannot see what a call through this reaches.
static cudaError_t (*volatile GetUnseen)(cudaFuncAttributes *,
                                         const void *) = cudaFuncGetAttributes;

static bool loadsEagerly() {
  const char *Mode = std::getenv("CUDA_MODULE_LOADING");
  return Mode && !std::strcmp(Mode, "EAGER");
}

/// Hides from the plugin which kernel it is.
template <int Bias> static const void *pointerToSum() {
  const void *volatile Kernel = reinterpret_cast<const void *>(sum<Bias>);
  return Kernel;
}

/// The first launch queues behind a spinning kernel and a copy, so it must not
/// wait for either.
template <int Bias>
static void expectNoWait(const char *Plan, int Line = __builtin_LINE()) {
  Problem P;
  int *Host = nullptr;
  SUCCEEDS(cudaMallocHost(&Host, Cells * sizeof(int)));
  cudaStream_t Stream = createStream();
  whileBlocked(Stream, [&] {
    SUCCEEDS(cudaMemcpyAsync(Host, P.In, Cells * sizeof(int), cudaMemcpyDefault,
                             Stream));
    launchSum<Bias>(P, Stream);
  });
  P.expectSolved(Bias, 1, Line);
  expectLog(Plan, 1, Line);
}

static void preloadedByName() {
  cudaFuncAttributes Attributes;
  SUCCEEDS(cudaFuncGetAttributes(&Attributes, sum<0>));
  Problem P;
  cudaStream_t Stream = createStream();
  whileBlocked(createStream(), [&] {
    launchSum<0>(P, Stream);
    // With one connection, any launch queues behind the spinning kernel.
    if (!std::getenv("CUDA_DEVICE_MAX_CONNECTIONS"))
      SUCCEEDS(cudaStreamSynchronize(Stream));
  });
  P.expectSolved();
  expectLog(Split);
}

static void preloadedByPointer() {
  cudaFuncAttributes Attributes;
  SUCCEEDS(cudaFuncGetAttributes(&Attributes, pointerToSum<1>()));
  expectNoWait<1>(Split);
  SUCCEEDS(cudaFuncSetAttribute(
      pointerToSum<2>(), cudaFuncAttributePreferredSharedMemoryCarveout, 50));
  expectNoWait<2>(Split);
  SUCCEEDS(cudaFuncSetCacheConfig(pointerToSum<3>(), cudaFuncCachePreferL1));
  expectNoWait<3>(Split);
  int Resident = 0;
  SUCCEEDS(cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      &Resident, pointerToSum<4>(), Threads, 0));
  expectNoWait<4>(Split);
}

static void preloadedUnseen() {
  cudaFuncAttributes Attributes;
  if (!loadsEagerly())
    SUCCEEDS(GetUnseen(&Attributes, pointerToSum<5>()));
  expectNoWait<5>(loadsEagerly() ? Split : Original);
}

/// CUDA logs each driver call that fails, as compute-sanitizer reports it.
static void noFailedCalls() {
#if CUDART_VERSION >= 13000
  cudaLogIterator Start = 0;
  SUCCEEDS(cudaLogsCurrent(&Start, 0));
#endif
  Problem P;
  withoutVariants<<<1, 1>>>(P.Out);
  expectLog(Original);
  std::thread([&] { launchSum<6>(P); }).join();
  P.expectSolved(6);
  expectLog(Split);

#if CUDART_VERSION >= 13000
  cudaKernel_t Handle = nullptr;
  cudaFuncAttributes Attributes;
  SUCCEEDS(cudaGetKernel(&Handle, sum<6>));
  SUCCEEDS(
      cudaFuncGetAttributes(&Attributes, static_cast<const void *>(Handle)));
#endif

  SUCCEEDS(cudaDeviceReset());
  sum<6><<<Blocks, Threads>>>(nullptr, nullptr, 0, 0);
  SUCCEEDS(cudaDeviceSynchronize());
#if CUDART_VERSION >= 13000
  static char Log[25600];
  size_t Size = sizeof(Log) - 1;
  SUCCEEDS(cudaLogsDumpToMemory(&Start, Log, &Size, 0));
  expect(!*Log, std::string("an empty log, not ") + Log, __LINE__);
#endif
}

static const Check Checks[] = {
    {"a preloaded kernel runs while another spins", preloadedByName},
    {"kernels preloaded through a pointer", preloadedByPointer},
    {"a kernel that loaded unseen", preloadedUnseen},
    {"no driver call fails", noFailedCalls}};
