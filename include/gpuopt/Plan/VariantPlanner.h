//===- VariantPlanner.h - Which variants to try -----------------*- C++ -*-===//

#ifndef GPUOPT_PLAN_VARIANTPLANNER_H
#define GPUOPT_PLAN_VARIANTPLANNER_H

#include "gpuopt/Analysis/LaunchSummary.h"
#include "gpuopt/Plan/VariantPlan.h"

namespace gpuopt {

struct Proposal {
  VariantPlan Plan;
  /// The launches that it is meant for.
  LaunchRule Rule = {};
  /// The speed-up over the kernel that the model must predict, once the stages
  /// have run; zero where the grid alone gains.
  double MinGain = 0;
};

/// The variants of \p Kernel that may be worth building, in the order in which
/// a launch prefers them.
SmallVector<Proposal, 0>
proposeVariants(Function &Kernel, const LaunchSummary &Summary,
                const Settings &Asked, llvm::FunctionAnalysisManager &FAM,
                llvm::function_ref<void(StringRef Outcome, Error)> OnRefusal);

/// The further plans that a profile run should time, of which some may be
/// illegal.
SmallVector<VariantPlan, 0> proposeTrials(Function &Kernel,
                                          const LaunchSummary &Summary,
                                          const Settings &Asked);

/// The largest block that a variant has to allow for.
unsigned largestBlockFor(const VariantPlan &Plan);

} // namespace gpuopt

#endif // GPUOPT_PLAN_VARIANTPLANNER_H
