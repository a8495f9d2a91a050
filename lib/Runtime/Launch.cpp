//===- Launch.cpp - What the user's host code calls -----------------------===//

#include "gpuopt/Runtime/Launch.h"
#include "gpuopt/Runtime/Loading.h"
#include "gpuopt/Runtime/Locks.h"
#include "gpuopt/Runtime/Profiler.h"
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>

using namespace gpuopt::runtime;
using namespace gpuopt;

namespace {
struct Environment {
  bool Off;
  bool Log;
  /// If set, the start of the plan to launch wherever it is legal.
  const char *Forced;

  static const Environment &get();
};

} // namespace

// The plugin clears this unless the build is for profiling.
ProfilerFunction *runtime::GpuoptProfiler = launchTimed;

const Environment &Environment::get() {
  return computeOnce([] {
    Environment Read;
    const char *Variants = std::getenv("GPUOPT_VARIANTS"),
               *Log = std::getenv("GPUOPT_LOG");
    Read.Off = Variants && !std::strcmp(Variants, "off");
    Read.Forced = Variants && *Variants ? strdup(Variants) : nullptr;
    Read.Log = Log && *Log && std::strcmp(Log, "0") != 0;
    return Read;
  });
}

static std::optional<Choice> choose(const LoadedKernel &K, const Request &R) {
  if (!K.accepts(R))
    return std::nullopt;
  const Descriptor &D = *K.Described;
  Chooser Judge(D, R.Launch, R.Arguments, K.SMs, findAllocation);
  const char *Forced = Environment::get().Forced;
  if (!Forced)
    return Judge.best();
  // With its final zero, only the whole name matches.
  for (size_t Length : {std::strlen(Forced) + 1, std::strlen(Forced)})
    for (unsigned V = 0; V != D.Header.Variants; ++V)
      if (!std::strncmp(D.Strings + D.Variants[V].Plan, Forced, Length))
        if (std::optional<Choice> C = Judge.ifLegal(V))
          return C;
  return std::nullopt;
}

static void logChoice(const LoadedKernel &K, const Choice *C,
                      const Request &R) {
  auto [Grid, Block] = C ? C->Launch : R.Launch;
  std::fprintf(stderr, "gpuopt: %s: %s <<<(%u,%u,%u), (%u,%u,%u)>>>\n", K.Name,
               C ? K.Described->Strings + K.Described->Variants[C->Variant].Plan
                 : "original",
               Grid.X, Grid.Y, Grid.Z, Block.X, Block.Y, Block.Z);
}

/// Null if there is nothing to do for this kernel.
static const LoadedKernel *prepare(const void *Stub, Slot *Known,
                                   Handle Stream = nullptr) {
  const Environment &Asked = Environment::get();
  // A kernel without variants in one context is not looked up in others.
  const LoadedKernel *Latest =
      Known ? Known->load(std::memory_order_acquire) : nullptr;
  if (Asked.Off || (Latest && !Latest->Described && !Asked.Log))
    return nullptr;
  return loadKernel(Stub, Known, Stream);
}

/// Settles most short launches at next to no cost. In another context than
/// \p Latest's, they may be the ones that must load the variants.
static bool staysOriginal(const LoadedKernel *Latest, const Request &R) {
  const Environment &Asked = Environment::get();
  return Latest && !Asked.Log && !Asked.Forced && !GpuoptProfiler &&
         Latest->accepts(R) &&
         !Chooser(*Latest->Described, R.Launch, R.Arguments, Latest->SMs,
                  findAllocation)
              .meetsSomeRule() &&
         isCurrent(*Latest);
}

static bool launchVariant(const Request &R, Slot *Known) {
  if (staysOriginal(Known->load(std::memory_order_acquire), R))
    return false;
  const LoadedKernel *K = prepare(R.Stub, Known, R.Stream);
  if (!K)
    return false;
  const Environment &Asked = Environment::get();
  if (GpuoptProfiler && !Asked.Forced && K->accepts(R) && GpuoptProfiler(*K, R))
    return true;
  std::optional<Choice> C = choose(*K, R);
  bool Launched = C && K->launch(&*C, R);
  if (Asked.Log)
    logChoice(*K, Launched ? &*C : nullptr, R);
  return Launched;
}

int runtime::gpuoptLaunch(const void *Stub, Dim3 Grid, Dim3 Block,
                          void **Arguments, size_t SharedBytes, Handle Stream,
                          Slot *Known, LaunchFunction *Original) {
  if (launchVariant({Stub, {Grid, Block}, Arguments, SharedBytes, Stream},
                    Known))
    return 0;
  return Original(Stub, Grid, Block, Arguments, SharedBytes, Stream);
}

int runtime::gpuoptLaunchPerThread(const void *Stub, Dim3 Grid, Dim3 Block,
                                   void **Arguments, size_t SharedBytes,
                                   Handle Stream, Slot *Known,
                                   LaunchFunction *Original) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): CUDA defines the handle so.
  auto *Default = reinterpret_cast<Handle>(PerThreadStream);
  return gpuoptLaunch(Stub, Grid, Block, Arguments, SharedBytes,
                      Stream ? Stream : Default, Known, Original);
}

int runtime::gpuoptSetCacheConfig(const void *Stub, int Config, Slot *Known,
                                  int (*Original)(const void *, int)) {
  const LoadedKernel *K = Stub ? prepare(Stub, Known) : nullptr;
  int Status = Original(Stub, Config);
  if (K && !Status)
    K->setCacheConfig(Config);
  return Status;
}

void runtime::gpuoptPreload(const void *Stub, const void *FirstArgument,
                            Slot *Known) {
  if (Stub && FirstArgument)
    prepare(Stub, Known);
}
