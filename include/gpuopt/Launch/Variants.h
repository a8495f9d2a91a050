//===- Variants.h - Derive a variant from a kernel --------------*- C++ -*-===//

#ifndef GPUOPT_LAUNCH_VARIANTS_H
#define GPUOPT_LAUNCH_VARIANTS_H

#include "gpuopt/Plan/VariantPlan.h"
#include "llvm/IR/PassManager.h"

namespace gpuopt {

/// A private copy of \p Kernel, with the two parameters that every variant
/// adds.
Function *copyForVariants(Function &Kernel);

/// Applies the part of \p Plan that precedes the stages: the proof, and any
/// change of grid that they must see.
Error reshapeVariant(Function &Variant, const VariantPlan &Plan,
                     llvm::FunctionAnalysisManager &FAM);

} // namespace gpuopt

#endif // GPUOPT_LAUNCH_VARIANTS_H
