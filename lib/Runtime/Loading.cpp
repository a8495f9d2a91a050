//===- Loading.cpp - Load variants when CUDA loads their kernel -----------===//

#include "gpuopt/Runtime/Loading.h"
#include "gpuopt/Launch/DescriptorName.h"
#include "gpuopt/Runtime/Locks.h"
#include "gpuopt/Runtime/Memory.h"
#include <tuple>

using namespace gpuopt::runtime;
using namespace gpuopt;

/// A device link keeps the descriptor of each build of a template. Any that
/// this runtime can read will do. The result points into \p Bytes.
static std::optional<Descriptor> readDescriptor(ModuleIndex::Location At,
                                                Owned<char> &Bytes) {
  std::optional<Descriptor> D;
  At.Module->find(At.Kernel->Key, [&](const ModuleIndex::Symbol &S) {
    size_t Size = S.IsDescriptor ? descriptor::decodeBytes(S.Name, nullptr) : 0;
    Bytes = Size ? allocate<char>(Size) : nullptr;
    if (!Bytes)
      return false;
    descriptor::decodeBytes(S.Name, Bytes.get());
    D = Descriptor::view(Bytes.get(), Size);
    return D.has_value();
  });
  return D;
}

/// The largest block with which \p Variant can replace its kernel, or zero. A
/// launch waits for the device if it must grow local memory, so the variant
/// must do that exactly if the kernel would.
static int blockLimitOf(Handle Variant, int KernelLocal, size_t ReservedLocal) {
  const Driver &CUDA = *Driver::get();
  int Local = 0, Threads = 0;
  if (CUDA.FuncGetAttribute(&Local, LocalBytes, Variant) ||
      CUDA.FuncGetAttribute(&Threads, MaxThreadsPerBlock, Variant) ||
      Local > KernelLocal ||
      (Local < KernelLocal && size_t(KernelLocal) > ReservedLocal))
    return 0;
  return Threads;
}

/// Leaves \p K without variants if anything of the kernel's is missing.
static void addVariants(LoadedKernel &K, const void *Stub,
                        ModuleIndex::Location At) {
  const Driver &CUDA = *Driver::get();
  Owned<char> Bytes;
  std::optional<Descriptor> D = readDescriptor(At, Bytes);
  Owned<Handle> Variants = D ? allocate<Handle>(D->Header.Variants) : nullptr;
  int WasLoaded = 0;
  if (!D || !Variants || CUDA.FuncIsLoaded(&WasLoaded, K.Original))
    return;

  // The kernel loads last, so that a thread which finds it loaded has nothing
  // to wait for.
  RelaxedCapture Relaxed;
  for (unsigned V = 0; V != D->Header.Variants; ++V) {
    Handle Function = At.Module->function(D->Variants[V].Symbol);
    int Loaded = 0;
    if (Function && (WasLoaded ? !CUDA.FuncIsLoaded(&Loaded, Function) && Loaded
                               : !CUDA.FuncLoad(Function)))
      Variants[V] = Function;
  }
  int Device = 0, Local = 0;
  size_t Reserved = 0;
  if (functionOf(Stub) != K.Original ||
      CUDA.FuncGetAttribute(&K.MaxBlockThreads, MaxThreadsPerBlock,
                            K.Original) ||
      CUDA.FuncGetAttribute(&Local, LocalBytes, K.Original) ||
      CUDA.CtxGetLimit(&Reserved, StackSizeLimit) ||
      CUDA.CtxGetDevice(&Device) ||
      CUDA.DeviceGetAttribute(&K.SMs, MultiprocessorCount, Device))
    return;

  // Code that the driver compiled from PTX may need more registers than were
  // planned.
  for (unsigned V = 0; V != D->Header.Variants; ++V) {
    auto &Limit = const_cast<uint16_t &>(D->Variants[V].MaxBlockThreads);
    Limit = std::min<int>(
        Limit, Variants[V] ? blockLimitOf(Variants[V], Local, Reserved) : 0);
  }
  K.Described = D;
  K.Variants = Variants.release();
  std::ignore = Bytes.release();
}

static const LoadedKernel *findEntry(const Slot &Known, ContextId Context) {
  const LoadedKernel *K = Known.load(std::memory_order_acquire);
  while (K && K->Context != Context)
    K = K->Next;
  return K;
}

/// Set at exit, or when a library is closed, before CUDA unloads the modules.
static std::atomic<bool> Unloading;

bool runtime::isCurrent(const LoadedKernel &K) {
  return !Unloading.load(std::memory_order_relaxed) &&
         K.ContextHandle == currentContext();
}

const LoadedKernel *runtime::loadKernel(const void *Stub, Slot *Known,
                                        Handle Stream) {
  if (!Driver::get() || Unloading.load(std::memory_order_relaxed))
    return nullptr;
  std::optional<ContextId> Context = enterContext(Stream);
  if (!Context)
    return nullptr;
  if (const LoadedKernel *K = Known ? findEntry(*Known, *Context) : nullptr)
    return K;
  std::optional<ModuleIndex::Location> At = ModuleIndex::locate(Stub, *Context);
  if (!At)
    return nullptr;
  if (!Known)
    Known = &At->Kernel->Known;
  if (const LoadedKernel *K = findEntry(*Known, *Context))
    return K;

  Owned<LoadedKernel> K = allocate<LoadedKernel>(1);
  if (!K)
    return nullptr;
  computeOnce([] { return std::atexit([] { Unloading = true; }); });
  K[0].Context = *Context;
  K[0].ContextHandle = currentContext();
  K[0].Name = At->Kernel->Name;
  K[0].Original = At->Kernel->Function;
  addVariants(K[0], Stub, *At);
  // Two threads may both get here; either entry is as good as the other.
  while (!Known->compare_exchange_weak(K[0].Next, K.get(),
                                       std::memory_order_acq_rel))
    ;
  return K.release();
}
