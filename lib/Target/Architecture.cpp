//===- Architecture.cpp - SM limits and occupancy -------------------------===//

#include "gpuopt/Target/Architecture.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace gpuopt;

// The register file is laid out alike on every architecture in the table.
constexpr unsigned Partitions = 4;
constexpr unsigned RegistersPerPartition = 16384;
constexpr unsigned AllocationUnit = 8;

constexpr Architecture Table[] = {
    {75, 32, 16, 2},  {80, 64, 32, 32}, {86, 48, 16, 2},  {87, 48, 16, 2},
    {88, 48, 16, 2},  {89, 48, 24, 2},  {90, 64, 32, 64}, {100, 64, 32, 64},
    {101, 48, 24, 2}, {103, 64, 32, 2}, {110, 48, 24, 2}, {120, 48, 24, 2},
    {121, 48, 24, 2},
};

static unsigned warpsInRegisterFile(unsigned Registers) {
  unsigned PerWarp =
      alignTo(std::max(Registers, 1U), AllocationUnit) * WarpSize;
  return RegistersPerPartition / PerWarp * Partitions;
}

ArrayRef<Architecture> Architecture::all() { return Table; }

const Architecture *Architecture::lookup(StringRef Name) {
  unsigned Version = 0;
  if (!Name.consume_front("sm_") || Name.rtrim("af").getAsInteger(10, Version))
    return nullptr;
  const auto *Found = find_if(
      Table, [&](const Architecture &A) { return A.SMVersion == Version; });
  return Found == std::end(Table) ? nullptr : Found;
}

const Architecture &Architecture::conservative() {
  // The most warps, so that every register that could cost occupancy counts.
  static constexpr Architecture Unknown = {0, 64, 16, 2};
  return Unknown;
}

const Architecture *Architecture::roomierSuccessor() const {
  const auto *Found = find_if(Table, [&](const Architecture &A) {
    return A.SMVersion > SMVersion && A.MaxWarps > MaxWarps;
  });
  return Found == std::end(Table) ? nullptr : Found;
}

unsigned Architecture::residentWarps(unsigned Registers) const {
  return std::min(MaxWarps, warpsInRegisterFile(Registers));
}

unsigned Architecture::residentBlocks(unsigned Registers,
                                      unsigned BlockThreads) const {
  unsigned BlockWarps = divideCeil(BlockThreads, WarpSize);
  return std::min(MaxBlocks, residentWarps(Registers) / BlockWarps);
}

unsigned Architecture::occupancy(unsigned Registers) const {
  return 100 * residentWarps(Registers) / MaxWarps;
}

SmallVector<unsigned> Architecture::registerSteps() const {
  SmallVector<unsigned> Steps;
  for (unsigned R = AllocationUnit; R < MaxThreadRegisters; R += AllocationUnit)
    if (residentWarps(R + 1) < residentWarps(R))
      Steps.push_back(R);
  Steps.push_back(MaxThreadRegisters);
  return Steps;
}

unsigned Architecture::stepOf(unsigned Registers) const {
  return *lower_bound(registerSteps(), std::min(Registers, MaxThreadRegisters));
}

unsigned gpuopt::maxBlockThreads(unsigned Registers) {
  return std::min(MaxBlockThreads, warpsInRegisterFile(Registers) * WarpSize);
}
