//===- RegisterLimits.h - The budgets that a kernel may have ----*- C++ -*-===//

#ifndef GPUOPT_PLAN_REGISTERLIMITS_H
#define GPUOPT_PLAN_REGISTERLIMITS_H

#include "gpuopt/Plan/Settings.h"
#include "gpuopt/Target/Architecture.h"

namespace gpuopt {

struct RegisterLimits {

  /// The budgets that keep every launch valid, ascending. The first also keeps
  /// the occupancy.
  SmallVector<unsigned> Budgets;
  /// Budgets between the first and this one are known to be too small.
  unsigned Least = 0;
  /// Whether the budget can be handed to ptxas as `.maxnreg`.
  bool Enforceable = false;
  /// Whether a changed kernel must have it, even if it needs less here.
  bool Required = false;
  /// Why there is no larger budget.
  StringRef Ceiling;

  /// Drops all budgets but the first.
  void keepOccupancy(StringRef Why);

  /// Refuses a kernel that must have a cap and cannot.
  Error checkEnforceable() const;

  /// Makes \p Registers the budget that keeps the occupancy, if that is less.
  void startAt(unsigned Registers);

  /// For a kernel that needs \p Baseline registers without gpuopt, and whose
  /// result ptxas will check. A variant states its \p LargestBlock.
  static RegisterLimits checked(const Function &Kernel, unsigned Baseline,
                                const Architecture &Arch, const Settings &Asked,
                                unsigned LargestBlock = 0);
  /// For one that it will not; \p Estimate comes from liveness.
  static Expected<RegisterLimits>
  unchecked(const Function &Kernel, unsigned Estimate, const Settings &Asked);
};

/// Refuses a kernel whose register count is settled only by the device linker.
Error checkSelfContained(const Function &Kernel, const Settings &Asked);

/// The threads that launch bounds such as "16,16" allow; zero without any.
unsigned boundedThreads(const Function &Kernel);

} // namespace gpuopt

#endif // GPUOPT_PLAN_REGISTERLIMITS_H
