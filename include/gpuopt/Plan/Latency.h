//===- Latency.h - What instructions cost -----------------------*- C++ -*-===//

#ifndef GPUOPT_PLAN_LATENCY_H
#define GPUOPT_PLAN_LATENCY_H

#include "gpuopt/Analysis/Accesses.h"

namespace gpuopt {

/// Cycles until a load's value arrives from the L1 cache, and from beyond it.
constexpr double HitLatency = 35;
constexpr double MissLatency = 550;
/// The same from L2, where a cell is that the thread has just written.
constexpr double L2Latency = 260;

/// What the caches fetch and write back at a time.
constexpr double SectorBytes = 32;

struct InstructionCost {
  /// Machine instructions, weighted by how slowly their unit accepts them.
  double Slots = 0;
  double Latency = 0;
  /// Operations on the double-precision unit.
  double Doubles = 0;
  /// Whether it expands to branches, across which ptxas moves no load.
  bool Branches = false;
};

/// The cost of \p I, the wait for memory aside.
InstructionCost costOf(const Instruction &I);

/// Whether \p G picks from a table that is small enough to stay in the cache.
bool isTableLookup(const AccessGroup &G, const Loop &L);

/// The average wait for a load of \p G that is issued once in \p Iterations
/// iterations of \p L. \p Cached cells come from L2 at worst.
double loadLatency(const AccessGroup &G, const Loop &L, unsigned Iterations,
                   bool Cached);

} // namespace gpuopt

#endif // GPUOPT_PLAN_LATENCY_H
