//===- Uninitialized.h - Sums that start from nothing -----------*- C++ -*-===//

#ifndef GPUOPT_ANALYSIS_UNINITIALIZED_H
#define GPUOPT_ANALYSIS_UNINITIALIZED_H

#include "gpuopt/LLVM.h"

namespace gpuopt {

/// Refuses a kernel that accumulates in a variable without a first value. Such
/// a program is wrong, but may have worked by what a register happened to hold.
Error checkSumsAreInitialized(const Function &Kernel);

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_UNINITIALIZED_H
