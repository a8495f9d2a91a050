//===- ProfileFormat.h - What writer and reader agree on --------*- C++ -*-===//
//
// The runtime includes this header, so it uses nothing of LLVM's.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_PLAN_PROFILEFORMAT_H
#define GPUOPT_PLAN_PROFILEFORMAT_H

namespace gpuopt {

constexpr int ProfileVersion = 1;
/// Stands in a profile for the kernel under its own name.
constexpr char OriginalPlanName[] = "original";

} // namespace gpuopt

#endif // GPUOPT_PLAN_PROFILEFORMAT_H
