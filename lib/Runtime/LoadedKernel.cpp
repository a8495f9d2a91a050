//===- LoadedKernel.cpp - A kernel in one context -------------------------===//

#include "gpuopt/Runtime/LoadedKernel.h"
#include "gpuopt/Runtime/Locks.h"
#include "gpuopt/Runtime/Memory.h"
#include <cstring>
#include <tuple>

using namespace gpuopt::runtime;
using namespace gpuopt;

/// Neither waits for the program's streams nor disturbs a capture.
static bool copyToHost(void *To, uint64_t From, size_t Size,
                       const Driver &CUDA) {
  RelaxedCapture Relaxed;
  Handle Stream = nullptr;
  bool Copied = !CUDA.StreamCreate(&Stream, NonBlockingStream) &&
                !CUDA.MemcpyDtoHAsync(To, From, Size, Stream) &&
                !CUDA.StreamSynchronize(Stream);
  if (Stream)
    CUDA.StreamDestroy(Stream);
  return Copied;
}

/// Leaves \p K without variants if anything is missing.
static void loadVariants(LoadedKernel &K, const Driver &CUDA) {
  Handle Module = nullptr;
  int Device = 0;
  if (CUDA.FuncGetName(&K.Name, K.Original) ||
      CUDA.FuncGetModule(&Module, K.Original))
    return;
  size_t Length = std::strlen(K.Name);
  Owned<char> Symbol = allocate<char>(Length + sizeof(descriptor::Suffix));
  if (!Symbol)
    return;
  std::memcpy(Symbol.get(), K.Name, Length);
  std::memcpy(Symbol.get() + Length, descriptor::Suffix,
              sizeof(descriptor::Suffix));
  uint64_t Address = 0;
  size_t Size = 0;
  if (CUDA.ModuleGetGlobal(&Address, &Size, Module, Symbol.get()))
    return;

  Owned<char> Bytes = allocate<char>(Size);
  if (!Bytes || !copyToHost(Bytes.get(), Address, Size, CUDA))
    return;
  std::optional<Descriptor> D = Descriptor::view(Bytes.get(), Size);
  Owned<Handle> Variants = D ? allocate<Handle>(D->Header.Variants) : nullptr;
  if (!Variants ||
      CUDA.FuncGetAttribute(&K.MaxBlockThreads, MaxThreadsPerBlock,
                            K.Original) ||
      CUDA.CtxGetDevice(&Device) ||
      CUDA.DeviceGetAttribute(&K.SMs, MultiprocessorCount, Device))
    return;
  for (unsigned V = 0; V != D->Header.Variants; ++V)
    if (CUDA.ModuleGetFunction(&Variants[V], Module,
                               D->Strings + D->Variants[V].Symbol) ||
        CUDA.FuncLoad(Variants[V]))
      return;
  K.Described = D;
  K.Variants = Variants.release();
  std::ignore = Bytes.release();
}

/// Set at exit, or when a library is closed, before CUDA unloads the modules.
static std::atomic<bool> Unloading;

static const LoadedKernel *findLoaded(const Slot &Known, const Driver &CUDA) {
  unsigned long long Context = 0;
  const LoadedKernel *K = CUDA.CtxGetId(nullptr, &Context)
                              ? nullptr
                              : Known.load(std::memory_order_acquire);
  while (K && K->Context != Context)
    K = K->Next;
  return K;
}

const LoadedKernel *LoadedKernel::find(Slot &Known, const void *Stub) {
  const Driver *CUDA = Driver::get();
  if (!CUDA || Unloading.load(std::memory_order_relaxed))
    return nullptr;
  if (const LoadedKernel *K = findLoaded(Known, *CUDA))
    return K;
  // A new thread has no current context until it calls the CUDA runtime.
  Handle Original = functionOf(Stub);
  if (const LoadedKernel *K = findLoaded(Known, *CUDA))
    return K;

  Owned<LoadedKernel> K = allocate<LoadedKernel>(1);
  if (!Original || !K || CUDA->CtxGetId(nullptr, &K[0].Context))
    return nullptr;
  computeOnce([] { return std::atexit([] { Unloading = true; }); });
  K[0].Original = Original;
  loadVariants(K[0], *CUDA);
  // Two threads may both get here; either entry is as good as the other.
  while (!Known.compare_exchange_weak(K[0].Next, K.get(),
                                      std::memory_order_acq_rel))
    ;
  return K.release();
}

bool LoadedKernel::accepts(const Request &R) const {
  return Described && isValid(R.Launch, MaxBlockThreads) &&
         R.SharedBytes <= INT32_MAX &&
         (R.Arguments || !Described->Header.Parameters);
}

/// Gives \p Variant what the program has set on the original, from whichever
/// object. Fails if the launch has clusters.
static bool copyAttributes(Handle Variant, Handle Original, size_t SharedBytes,
                           const Driver &CUDA) {
  int Wanted = 0, Current = 0;
  if (CUDA.FuncGetAttribute(&Wanted, RequiredClusterWidth, Original) || Wanted)
    return false;
  if (SharedBytes)
    for (FunctionAttribute Attribute :
         {MaxDynamicSharedBytes, PreferredCarveout})
      if (CUDA.FuncGetAttribute(&Wanted, Attribute, Original) ||
          CUDA.FuncGetAttribute(&Current, Attribute, Variant) ||
          (Wanted != Current &&
           CUDA.FuncSetAttribute(Variant, Attribute, Wanted)))
        return false;
  return true;
}

bool LoadedKernel::launch(Choice *C, const Request &R) const {
  const Driver &CUDA = *Driver::get();
  Handle Function = C ? Variants[C->Variant] : Original;
  // A graph can be given other arguments later.
  if (isCapturing(R.Stream) ||
      !copyAttributes(Function, Original, R.SharedBytes, CUDA))
    return false;
  void *Arguments[descriptor::MaxArguments];
  void **Extra =
      std::copy_n(R.Arguments, Described->Header.Parameters, Arguments);
  if (C)
    for (uint32_t &Value : C->Extras)
      *Extra++ = &Value;
  auto [Grid, Block] = C ? C->Launch : R.Launch;
  return !CUDA.LaunchKernel(Function, Grid.X, Grid.Y, Grid.Z, Block.X, Block.Y,
                            Block.Z, R.SharedBytes, R.Stream, Arguments,
                            nullptr);
}
