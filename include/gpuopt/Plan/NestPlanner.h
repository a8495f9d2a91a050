//===- NestPlanner.h - Which nests to speculate on and to jam ---*- C++ -*-===//

#ifndef GPUOPT_PLAN_NESTPLANNER_H
#define GPUOPT_PLAN_NESTPLANNER_H

#include "gpuopt/Analysis/Jamming.h"
#include "gpuopt/Analysis/Promotion.h"
#include "gpuopt/Plan/KernelPlanner.h"

namespace gpuopt {

/// The nests to version, each as far out as its guard can go. None contains
/// another.
std::vector<Promotion> planSpeculation(const LoopContext &Analyses,
                                       RefusalHandler OnRefusal);

struct JamPlan {
  Jamming Nest;
  unsigned Factor;
};

/// The outer loops to unroll and jam, given at most \p Budget registers.
std::vector<JamPlan> planJamming(Function &Kernel, const LoopContext &Analyses,
                                 unsigned Budget,
                                 const PlanningContext &Context,
                                 RefusalHandler OnRefusal);

} // namespace gpuopt

#endif // GPUOPT_PLAN_NESTPLANNER_H
