//===- Launch.cpp - What the user's host code calls -----------------------===//

#include "gpuopt/Runtime/Launch.h"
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
  for (unsigned V = 0; V != D.Header.Variants; ++V)
    if (!std::strncmp(D.Strings + D.Variants[V].Plan, Forced,
                      std::strlen(Forced)))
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

static bool launchVariant(const Request &R, Slot &Known) {
  const Environment &Asked = Environment::get();
  if (Asked.Off)
    return false;
  if (GpuoptProfiler && !Asked.Forced)
    if (const LoadedKernel *K = LoadedKernel::find(Known, R.Stub);
        K && K->accepts(R) && GpuoptProfiler(*K, R))
      return true;
  // What the latest context says needs no query, and settles most launches.
  const LoadedKernel *Latest = Known.load(std::memory_order_acquire);
  std::optional<Choice> C = Latest ? choose(*Latest, R) : std::nullopt;
  if (Latest && !C && !Asked.Log)
    return false;
  const LoadedKernel *K = LoadedKernel::find(Known, R.Stub);
  if (!K)
    return false;
  if (K != Latest)
    C = choose(*K, R);
  bool Launched = C && K->launch(&*C, R);
  if (Asked.Log && K->Name)
    logChoice(*K, Launched ? &*C : nullptr, R);
  return Launched;
}

/// Loads the variants after a call that has loaded the kernel.
static int preload(int Status, Slot &Known, const void *Stub) {
  if (!Status && !Environment::get().Off)
    LoadedKernel::find(Known, Stub);
  return Status;
}

int runtime::gpuoptLaunch(const void *Stub, Dim3 Grid, Dim3 Block,
                          void **Arguments, size_t SharedBytes, Handle Stream,
                          Slot *Known, LaunchFunction *Original) {
  if (launchVariant({Stub, {Grid, Block}, Arguments, SharedBytes, Stream},
                    *Known))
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

int runtime::gpuoptGetAttributes(void *Attributes, const void *Stub,
                                 Slot *Known,
                                 int (*Original)(void *, const void *)) {
  return preload(Original(Attributes, Stub), *Known, Stub);
}

int runtime::gpuoptSetAttribute(const void *Stub, int Attribute, int Value,
                                Slot *Known,
                                int (*Original)(const void *, int, int)) {
  return preload(Original(Stub, Attribute, Value), *Known, Stub);
}
