//===- Memory.h - The memory that kernels may access ------------*- C++ -*-===//

#ifndef GPUOPT_TEST_EXECUTOR_MEMORY_H
#define GPUOPT_TEST_EXECUTOR_MEMORY_H

#include "Case/Values.h"
#include "llvm/Support/Memory.h"
#include "llvm/Support/NVPTXAddrSpace.h"
#include <map>

namespace gpuopt::test {

/// Pages with inaccessible ones on both sides.
class GuardedPages {
public:
  explicit GuardedPages(size_t MinSize);
  uint8_t *begin() const { return static_cast<uint8_t *>(Usable.base()); }
  uint8_t *end() const { return begin() + Usable.allocatedSize(); }
  bool containsWithGuards(uint64_t Address) const;

private:
  llvm::sys::OwningMemoryBlock Mapping;
  llvm::sys::MemoryBlock Usable;
};

/// A buffer of the launch, or a variable of a module.
struct Variable {
  std::string Name;
  const ElementType *Type;
  uint64_t Size;
  unsigned Space;
};

struct Region : Variable {
  GuardedPages Pages;
  uint8_t *Data;
  /// False for the buffers and shared memory of one launch.
  bool Persistent;

  uint64_t address() const { return reinterpret_cast<uint64_t>(Data); }
  llvm::ArrayRef<uint8_t> bytes() const { return {Data, Size}; }
};

/// Both versions of a kernel use one Memory, so that pointers, and whatever is
/// computed from them, are equal in both runs.
class Memory {
public:
  /// What shared and local memory hold before they are written.
  static constexpr uint8_t Garbage = 0xcd;

  /// Returns the storage of \p V; shared variables have one for each block.
  Region &storage(const Variable &V, unsigned Block = 0);

  /// Replaces the last launch's buffers and shared memory.
  void allocate(const Launch &L);
  /// Gives buffers and shared memory their initial contents.
  llvm::Error initialize(const Launch &L);
  const AddressMap &addresses() const { return Addresses; }

  /// Returns the region that holds \p Address or that it just misses.
  const Region *near(uint64_t Address) const;
  const Region *find(llvm::StringRef Name) const;

private:
  Region &create(const Variable &V, unsigned Skew, bool Persistent);

  std::map<uint64_t, Region> ByPagesEnd;
  std::map<std::tuple<std::string, uint64_t, unsigned>, Region *> Variables;
  AddressMap Addresses;
};

} // namespace gpuopt::test

#endif
