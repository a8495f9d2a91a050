//===- ModuleIndex.h - A module's kernels, loaded or not --------*- C++ -*-===//
//
// Asking CUDA for a function by its name loads it, or fails. Listing all of a
// module's functions does neither.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_RUNTIME_MODULEINDEX_H
#define GPUOPT_RUNTIME_MODULEINDEX_H

#include "gpuopt/Runtime/Driver.h"
#include <atomic>

namespace gpuopt::runtime {

struct LoadedKernel;

/// A list with an entry for each context. Entries are never changed or freed,
/// so that launches need no lock.
using Slot = std::atomic<const LoadedKernel *>;

class ModuleIndex {
public:
  struct Symbol {
    /// The hash of the name, or a descriptor's key.
    uint64_t Key;
    const char *Name;
    Handle Function;
    bool IsDescriptor;
    /// For calls that have the kernel only as a pointer.
    Slot Known;
  };

  struct Location {
    const ModuleIndex *Module;
    Symbol *Kernel;
  };

  /// Finds the kernel of \p Stub in the current context. This loads its module,
  /// as any use of the kernel would, but no function.
  static std::optional<Location> locate(const void *Stub, ContextId Context);

  /// The first symbol with \p Key that \p Accept takes, or null.
  template <typename AcceptT> Symbol *find(uint64_t Key, AcceptT Accept) const {
    for (size_t I = Key % Capacity; Table[I].Name; I = (I + 1) % Capacity)
      if (Table[I].Key == Key && Accept(Table[I]))
        return &Table[I];
    return nullptr;
  }

  /// The function whose name has that hash, or null.
  Handle function(uint64_t Hash) const;

private:
  static const ModuleIndex *get(Handle Module, ContextId Context,
                                uint64_t Closed);
  bool fill();

  const ModuleIndex *Next;
  Handle Module;
  ContextId Context;
  /// How many libraries had been closed. After one more, another module may
  /// have this handle.
  uint64_t Closed;
  /// A hash table that is less than half full.
  Symbol *Table;
  size_t Capacity;
};

} // namespace gpuopt::runtime

#endif // GPUOPT_RUNTIME_MODULEINDEX_H
