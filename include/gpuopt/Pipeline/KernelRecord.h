//===- KernelRecord.h - A kernel's summary for reports ----------*- C++ -*-===//

#ifndef GPUOPT_PIPELINE_KERNELRECORD_H
#define GPUOPT_PIPELINE_KERNELRECORD_H

#include "gpuopt/Pipeline/ModuleState.h"
#include "gpuopt/Pipeline/Remarks.h"
#include "llvm/IR/PassManager.h"

namespace gpuopt {

/// Gives gpuopt-report every kernel's footprint, and its needs before and
/// after. That takes a run of ptxas, so it happens only if records are saved.
class KernelRecord {
public:
  /// Looks at \p Kernel before it is changed.
  KernelRecord(Function &Kernel, const KernelIdentity &Identity,
               llvm::FunctionAnalysisManager &FAM, ModuleState &State);

  void emit();

private:
  std::optional<Resources> measure();

  Function &Kernel;
  const KernelIdentity &Identity;
  ModuleState &State;
  std::optional<Resources> Before;
  Remarks Log;
};

} // namespace gpuopt

#endif // GPUOPT_PIPELINE_KERNELRECORD_H
