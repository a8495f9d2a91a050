//===- VariantBuilder.h - The variants of one kernel ------------*- C++ -*-===//

#ifndef GPUOPT_PIPELINE_VARIANTBUILDER_H
#define GPUOPT_PIPELINE_VARIANTBUILDER_H

#include "gpuopt/Pipeline/ModuleState.h"
#include "llvm/IR/PassManager.h"

namespace gpuopt {

/// Adds variants of \p Kernel and their descriptor to its module. They derive
/// from \p Source, a copyForVariants() from before the stages, which this
/// erases. Returns whether there are any.
bool addVariants(Function &Kernel, const KernelIdentity &Identity,
                 Function &Source, llvm::FunctionAnalysisManager &FAM,
                 ModuleState &State);

} // namespace gpuopt

#endif // GPUOPT_PIPELINE_VARIANTBUILDER_H
