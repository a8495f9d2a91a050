//===- LaunchSummary.h - What the host needs to know ------------*- C++ -*-===//

#ifndef GPUOPT_ANALYSIS_LAUNCHSUMMARY_H
#define GPUOPT_ANALYSIS_LAUNCHSUMMARY_H

#include "gpuopt/Analysis/Footprint.h"
#include "llvm/IR/PassManager.h"

namespace gpuopt {

/// The facts about a kernel from which the host judges a launch.
struct LaunchSummary {
  LaunchSummary(Function &Kernel, llvm::FunctionAnalysisManager &FAM);

  /// Whether a proof that the regions are apart would free accesses in a loop.
  bool gainsFromProof() const;

  const LoopInfo &LI;
  FormulaBuilder Formulas;
  /// Trip counts, which come before the footprint so that the host can stop
  /// there.
  Formula ShortestLoop;
  Formula LongestLoop;
  Formula OuterLoop;
  Footprint Touched;
  unsigned DistinctIndices;
};

/// The runtime has a fixed array for the arguments, and variants add two.
constexpr unsigned MaxVariedParameters = 126;

/// Refuses a kernel that must always run under its own name.
Error checkMayHaveVariants(const Function &Kernel);

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_LAUNCHSUMMARY_H
