//===- ModuleIndex.cpp - A module's kernels, loaded or not ----------------===//

#include "gpuopt/Runtime/ModuleIndex.h"
#include "gpuopt/Launch/DescriptorName.h"
#include "gpuopt/Runtime/Memory.h"
#include <link.h>

using namespace gpuopt::runtime;
using namespace gpuopt;

/// How many libraries the process has closed; nothing if \p Address lies in
/// neither the program nor a library.
static std::optional<uint64_t> closedLibraries(const void *Address) {
  struct Search {
    uintptr_t Address;
    std::optional<uint64_t> Closed;
  } Result = {reinterpret_cast<uintptr_t>(Address), std::nullopt};
  dl_iterate_phdr(
      [](dl_phdr_info *Image, size_t, void *Data) -> int {
        Search &S = *static_cast<Search *>(Data);
        for (unsigned I = 0; I != Image->dlpi_phnum; ++I)
          if (const auto &Segment = Image->dlpi_phdr[I];
              Segment.p_type == PT_LOAD &&
              S.Address - Image->dlpi_addr - Segment.p_vaddr < Segment.p_memsz)
            S.Closed = Image->dlpi_subs;
        return S.Closed.has_value();
      },
      &Result);
  return Result.Closed;
}

bool ModuleIndex::fill() {
  const Driver &CUDA = *Driver::get();
  unsigned Count = 0;
  if (CUDA.ModuleGetFunctionCount(&Count, Module))
    return false;
  Capacity = 2 * size_t(Count) + 1;
  Owned<Handle> Functions = allocate<Handle>(Count);
  Owned<Symbol> Symbols = allocate<Symbol>(Capacity);
  if (!Functions || !Symbols ||
      CUDA.ModuleEnumerateFunctions(Functions.get(), Count, Module))
    return false;
  for (unsigned F = 0; F != Count; ++F) {
    const char *Name = nullptr;
    if (CUDA.FuncGetName(&Name, Functions[F]))
      return false;
    std::optional<uint64_t> Described = descriptor::decodeKey(Name);
    uint64_t Key = Described ? *Described : descriptor::hashSymbol(Name);
    size_t I = Key % Capacity;
    while (Symbols[I].Name)
      I = (I + 1) % Capacity;
    Symbols[I].Key = Key;
    Symbols[I].Name = Name;
    Symbols[I].Function = Functions[F];
    Symbols[I].IsDescriptor = Described.has_value();
  }
  Table = Symbols.release();
  return true;
}

const ModuleIndex *ModuleIndex::get(Handle Module, ContextId Context,
                                    uint64_t Closed) {
  static std::atomic<const ModuleIndex *> All;
  for (const ModuleIndex *Old = All.load(std::memory_order_acquire); Old;
       Old = Old->Next)
    if (Old->Module == Module && Old->Context == Context &&
        Old->Closed == Closed)
      return Old;
  Owned<ModuleIndex> New = allocate<ModuleIndex>(1);
  if (!New)
    return nullptr;
  New[0].Module = Module;
  New[0].Context = Context;
  New[0].Closed = Closed;
  if (!New[0].fill())
    return nullptr;
  // Two threads may both get here; either entry is as good as the other.
  while (!All.compare_exchange_weak(New[0].Next, New.get(),
                                    std::memory_order_acq_rel))
    ;
  return New.release();
}

std::optional<ModuleIndex::Location> ModuleIndex::locate(const void *Stub,
                                                         ContextId Context) {
  const Driver &CUDA = *Driver::get();
  // CUDA takes a cudaKernel_t in place of a stub, except in cudaGetKernel.
  std::optional<uint64_t> Closed = closedLibraries(Stub);
  Handle Kernel = Closed ? kernelOf(Stub) : nullptr;
  Handle Library = nullptr, Module = nullptr;
  const char *Name = nullptr;
  RelaxedCapture Relaxed;
  if (!Closed || !Kernel || CUDA.KernelGetName(&Name, Kernel) ||
      CUDA.KernelGetLibrary(&Library, Kernel) ||
      CUDA.LibraryGetModule(&Module, Library))
    return std::nullopt;
  const ModuleIndex *Index = get(Module, Context, *Closed);
  if (!Index)
    return std::nullopt;
  Symbol *Found =
      Index->find(descriptor::hashSymbol(Name),
                  [&](const Symbol &S) { return !std::strcmp(S.Name, Name); });
  return Found ? std::optional(Location{Index, Found}) : std::nullopt;
}

Handle ModuleIndex::function(uint64_t Hash) const {
  Symbol *Found = find(Hash, [](const Symbol &S) { return !S.IsDescriptor; });
  return Found ? Found->Function : nullptr;
}
