//===- LoopProfile.h - One iteration, as the cost model sees it -*- C++ -*-===//

#ifndef GPUOPT_PLAN_LOOPPROFILE_H
#define GPUOPT_PLAN_LOOPPROFILE_H

#include "gpuopt/Analysis/Batching.h"
#include "gpuopt/Analysis/ThreadPattern.h"
#include <functional>

namespace gpuopt {

/// One load or store of an iteration.
struct AccessProfile {
  const Access *Of;
  ThreadPattern::Kind Pattern;
  /// How many copies of it an iteration has once jammed.
  unsigned Lanes;
  /// Whether those copies touch the same cache lines.
  bool LanesAdjacent;
  /// A load at the top of a batch.
  bool Early;
  /// An early load of a cell that the batch already holds.
  bool Reused;
  /// Whether many warps share its cells, so that it hardly loads the memory
  /// bus.
  bool Cached;
};

/// Describes an inner loop as if the outer loop were unrolled and jammed.
struct JamShape {
  unsigned Factor = 1;
  /// The outer loop's analysis, which tells what the lanes share.
  const NestAccesses *Outer = nullptr;
};

struct LoopProfile {
  LoopProfile(const Batching &Freedom, unsigned Pressure, JamShape Jam = {});

  const Batching *Freedom;
  SmallVector<AccessProfile> Accesses;
  /// Issue slots for everything but accesses, affine addresses and the exit
  /// test.
  double Work = 0;
  double Doubles = 0;
  /// Issue slots for the affine addresses and the exit test of the rolled loop.
  double Overhead = 0;
  /// The longest path from one iteration to the next.
  double Recurrence = 0;
  /// The longest path through an iteration as it stands, and once its early
  /// loads have arrived.
  double RolledPath = 0;
  double BatchedPath = 0;
  /// The longest chain of loads that wait for each other: all, and early ones.
  unsigned LoadLevels = 0;
  unsigned EarlyLevels = 0;
  /// Whether stores or branches keep ptxas from overlapping iterations.
  bool Blocked = false;
  /// Whether branches keep it from overlapping even their arithmetic.
  bool Branches = false;
  /// Whether the loop steps by the size of the grid or of the block.
  bool Strided = false;
  /// Whether the threads of a warp load their own trip counts, as for sparse
  /// rows.
  bool Ragged = false;
  /// Whether the loop is, or is priced as, the fusion of several.
  bool Jammed = false;
  /// The most iterations to expect; zero if unknown.
  unsigned MaxTrips = 0;
  /// The registers of the rolled loop.
  unsigned Registers;

  const Loop &loop() const { return Freedom->accesses().nest(); }
};

/// The IR instructions of \p L, its inner loops included.
unsigned instructionCount(const Loop &L);

/// Whether \p L steps by an amount that is known only at run time.
bool isStridedLoop(const Loop &L, ScalarEvolution &SE);

} // namespace gpuopt

#endif // GPUOPT_PLAN_LOOPPROFILE_H
