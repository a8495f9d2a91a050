//===- PinnedKernel.h - A kernel made safe to change ------------*- C++ -*-===//

#ifndef GPUOPT_PIPELINE_PINNEDKERNEL_H
#define GPUOPT_PIPELINE_PINNEDKERNEL_H

#include "gpuopt/Pipeline/ModuleState.h"
#include "gpuopt/Transforms/Snapshot.h"

namespace gpuopt {

/// The step before every transform: makes the kernel's roundings explicit, and
/// can take that back if nothing else changes.
class PinnedKernel {
public:
  /// Refuses, and leaves as it was, a kernel that nothing may change. Only
  /// repairs touch callees, and so need \p WithCallees.
  static Expected<PinnedKernel> pin(Function &Kernel,
                                    llvm::FunctionAnalysisManager &FAM,
                                    ModuleState &State, bool WithCallees);

  /// Whether the untouched kernel computes what the pinned one does.
  bool agreesWithOriginal() const { return Agrees; }

  void unpin();

private:
  PinnedKernel(Function &Kernel, llvm::FunctionAnalysisManager &FAM,
               bool Agrees);

  Function *Kernel;
  llvm::FunctionAnalysisManager *FAM;
  std::unique_ptr<Snapshot> Original;
  bool Agrees;
};

} // namespace gpuopt

#endif // GPUOPT_PIPELINE_PINNEDKERNEL_H
