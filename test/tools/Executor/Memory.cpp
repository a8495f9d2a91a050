//===- Memory.cpp - The memory that kernels may access --------------------===//

#include "Executor/Memory.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include <cstring>

using namespace llvm;
using namespace gpuopt::test;

/// A multiple of every host's page size.
static constexpr size_t GuardSize = 1 << 16;

GuardedPages::GuardedPages(size_t MinSize) {
  size_t Size = alignTo(MinSize + 1, GuardSize);
  std::error_code Failure;
  Mapping = sys::OwningMemoryBlock(sys::Memory::allocateMappedMemory(
      Size + 2 * GuardSize, nullptr, 0, Failure));
  if (!Failure) {
    Usable = {static_cast<uint8_t *>(Mapping.base()) + GuardSize, Size};
    Failure = sys::Memory::protectMappedMemory(
        Usable, sys::Memory::MF_READ | sys::Memory::MF_WRITE);
  }
  if (Failure)
    reportFatalUsageError(Twine("cannot map memory: ") + Failure.message());
}

bool GuardedPages::containsWithGuards(uint64_t Address) const {
  return Address - reinterpret_cast<uint64_t>(Mapping.base()) <
         Mapping.allocatedSize();
}

Region &Memory::create(const Variable &V, unsigned Skew, bool Persistent) {
  // As close to the upper guard as the start's alignment allows.
  uint64_t Padded = alignTo(Skew + V.Size, Buffer::Alignment);
  GuardedPages Pages(Padded);
  uint8_t *Data = Pages.end() - Padded + Skew;
  uint64_t Key = reinterpret_cast<uint64_t>(Pages.end()) + GuardSize;
  return ByPagesEnd.emplace(Key, Region{V, std::move(Pages), Data, Persistent})
      .first->second;
}

static void forgetIfShared(Region &R) {
  if (R.Space == NVPTXAS::ADDRESS_SPACE_SHARED)
    std::memset(R.Data, Memory::Garbage, R.Size);
}

Region &Memory::storage(const Variable &V, unsigned Block) {
  Region *&R = Variables[{V.Name, V.Size, Block}];
  if (!R) {
    R = &create(V, 0, V.Space != NVPTXAS::ADDRESS_SPACE_SHARED);
    forgetIfShared(*R);
  }
  return *R;
}

void Memory::allocate(const Launch &L) {
  for (auto &[Key, R] : make_early_inc_range(Variables))
    if (!R->Persistent)
      Variables.erase(Key);
  for (auto &[Key, R] : make_early_inc_range(ByPagesEnd))
    if (!R.Persistent)
      ByPagesEnd.erase(Key);
  Addresses.clear();
  for (const Buffer &B : L.Buffers) {
    Variable V = {B.Name, B.Type, B.size(), NVPTXAS::ADDRESS_SPACE_GLOBAL};
    Addresses[B.Name] = create(V, B.Skew, /*Persistent=*/false).address();
  }
}

Error Memory::initialize(const Launch &L) {
  for (Region &R : make_second_range(ByPagesEnd))
    forgetIfShared(R);
  for (const Buffer &B : L.Buffers)
    if (Error E = fill(B, Addresses, near(Addresses[B.Name])->Data))
      return E;
  return Error::success();
}

const Region *Memory::near(uint64_t Address) const {
  auto It = ByPagesEnd.upper_bound(Address);
  if (It == ByPagesEnd.end() || !It->second.Pages.containsWithGuards(Address))
    return nullptr;
  return &It->second;
}

const Region *Memory::find(StringRef Name) const {
  for (const Region &R : make_second_range(ByPagesEnd))
    if (R.Name == Name && R.Space != NVPTXAS::ADDRESS_SPACE_SHARED)
      return &R;
  return nullptr;
}
