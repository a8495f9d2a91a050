//===- Architecture.h - SM limits and occupancy -----------------*- C++ -*-===//

#ifndef GPUOPT_TARGET_ARCHITECTURE_H
#define GPUOPT_TARGET_ARCHITECTURE_H

#include "gpuopt/LLVM.h"

namespace gpuopt {

constexpr unsigned WarpSize = 32;
constexpr unsigned MaxBlockThreads = 1024;
/// ptxas raises a lower cap.
constexpr unsigned MinRegisterCap = 24;
constexpr unsigned MaxThreadRegisters = 255;
/// The widest access that every supported architecture has.
constexpr unsigned WideBytes = 16;

constexpr StringRef RegisterCapAttribute = "nvvm.maxnreg";

/// What one streaming multiprocessor (SM) can hold and do.
struct Architecture {
  unsigned SMVersion;
  unsigned MaxWarps;
  unsigned MaxBlocks;
  /// Double-precision results per cycle.
  unsigned DoubleLanes;

  static ArrayRef<Architecture> all();
  /// Finds a name such as "sm_90a"; null if the table lacks it.
  static const Architecture *lookup(StringRef Name);
  /// Limits that are safe to plan for when the architecture is not known.
  static const Architecture &conservative();

  /// The next GPU whose SMs hold more warps; null if there is none.
  const Architecture *roomierSuccessor() const;

  /// Warps that fit on an SM, whatever the block size.
  unsigned residentWarps(unsigned Registers) const;
  /// Blocks that fit on an SM, shared memory aside.
  unsigned residentBlocks(unsigned Registers, unsigned BlockThreads) const;
  /// Resident warps as a percentage of the most that an SM can hold.
  unsigned occupancy(unsigned Registers) const;
  /// The register counts past which an SM holds fewer warps, ascending.
  SmallVector<unsigned> registerSteps() const;
  /// The first of those that is not below \p Registers.
  unsigned stepOf(unsigned Registers) const;
};

/// The largest block that a kernel with this many registers can launch.
unsigned maxBlockThreads(unsigned Registers);

} // namespace gpuopt

#endif // GPUOPT_TARGET_ARCHITECTURE_H
