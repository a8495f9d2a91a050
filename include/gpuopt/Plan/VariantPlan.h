//===- VariantPlan.h - How to derive a variant ------------------*- C++ -*-===//

#ifndef GPUOPT_PLAN_VARIANTPLAN_H
#define GPUOPT_PLAN_VARIANTPLAN_H

#include "gpuopt/Plan/CostModel.h"
#include "gpuopt/Plan/LaunchRule.h"
#include "gpuopt/Plan/Settings.h"

namespace gpuopt {

/// A plain value, written as in "long.merge-y8.proved.r128".
struct VariantPlan {
  static constexpr unsigned MaxLanes = 16;

  /// What the stages plan for; without one, they do not run.
  std::optional<Regime> Launches;
  GridChange Grid = GridChange::None;
  unsigned Dimension = 0;
  unsigned Lanes = 1;
  /// Whether the host must show that the arguments do not overlap.
  bool Proved = false;
  /// A zero leaves the choice to the cost model.
  unsigned Unroll = 0;
  unsigned Jam = 0;
  unsigned Registers = 0;

  static Expected<VariantPlan> parse(StringRef Text);
  std::string name() const;
  /// Refuses a plan that needs something that the user has turned off.
  Error checkAllowed(const Settings &Asked) const;
  /// \p Asked, with what this plan forces.
  Settings refine(Settings Asked) const;
};

} // namespace gpuopt

#endif // GPUOPT_PLAN_VARIANTPLAN_H
