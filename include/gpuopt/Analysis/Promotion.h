//===- Promotion.h - Cells that aliasing keeps in memory --------*- C++ -*-===//

#ifndef GPUOPT_ANALYSIS_PROMOTION_H
#define GPUOPT_ANALYSIS_PROMOTION_H

#include "gpuopt/Analysis/Guard.h"

namespace gpuopt {

/// The integers and pointers that \p Nest reloads from a fixed address in every
/// iteration, such as a bound that a store might change. A guard may read them,
/// because the first iteration would.
SmallVector<LoadInst *> findStableLoads(const Loop &Nest,
                                        const DominatorTree &DT);

/// What a guard must establish so that a nest's accumulators and invariant
/// loads can live in registers.
struct Promotion {
  /// Below this, a single loop is over before its guard has paid off.
  static constexpr unsigned MinTrips = 3;

  std::unique_ptr<NestAccesses> Accesses;
  Guard Checks;
  /// The pairs of groups that the guard shows to be apart.
  SmallVector<std::pair<const AccessGroup *, const AccessGroup *>> Apart;
  unsigned Accumulators = 0;
  unsigned InvariantLoads = 0;
  /// Whether a guard further in might free a cell that this one cannot.
  bool MissesCells = false;

  static Expected<Promotion> analyze(Loop &Nest, const LoopContext &Context);
};

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_PROMOTION_H
