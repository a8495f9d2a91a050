//===- Approximations.h - Approximations of constants -----------*- C++ -*-===//
//
// ptxas computes `lg2.approx` of a constant, or an approximate division by one,
// more exactly than the GPU does. So an input that varies must go on varying.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_ANALYSIS_APPROXIMATIONS_H
#define GPUOPT_ANALYSIS_APPROXIMATIONS_H

#include "gpuopt/LLVM.h"
#include "llvm/IR/PassManager.h"

namespace gpuopt {

/// Marks an approximation whose input was no constant to begin with.
constexpr StringRef VariesAttribute = "gpuopt-varies";

/// Whether \p I is an intrinsic or assembly that the GPU approximates.
bool isApproximation(const Instruction &I);

/// The approximations of \p F whose input is not always a constant.
SmallVector<llvm::CallBase *> findVaryingApproximations(Function &F);

/// Refuses \p F if the input of a marked approximation could become a constant.
Error checkApproximationsVary(Function &F, llvm::FunctionAnalysisManager &FAM);

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_APPROXIMATIONS_H
