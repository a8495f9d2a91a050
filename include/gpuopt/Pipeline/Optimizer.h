//===- Optimizer.h - Try the stages on each kernel --------------*- C++ -*-===//

#ifndef GPUOPT_PIPELINE_OPTIMIZER_H
#define GPUOPT_PIPELINE_OPTIMIZER_H

#include "gpuopt/Pipeline/Repairs.h"
#include "gpuopt/Pipeline/Stages.h"
#include "llvm/Passes/OptimizationLevel.h"

namespace gpuopt {

/// Runs all the stages on each kernel of an NVPTX module, checks the result
/// with ptxas, and restores a kernel that did not gain or no longer fits.
class OptimizerPass : public llvm::PassInfoMixin<OptimizerPass> {
public:
  /// \p PendingLevel is set if LLVM's optimisation pipeline runs afterwards.
  /// Variants are of use only if \p HostChooses among them.
  OptimizerPass(std::optional<llvm::OptimizationLevel> PendingLevel,
                bool HostChooses)
      : PendingLevel(PendingLevel), HostChooses(HostChooses) {}

  llvm::PreservedAnalyses run(llvm::Module &M,
                              llvm::ModuleAnalysisManager &MAM);

private:
  std::optional<llvm::OptimizationLevel> PendingLevel;
  bool HostChooses;
};

/// Lets the launches of a host module choose among their kernels' variants.
struct HostPass : llvm::PassInfoMixin<HostPass> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &MAM);
};

/// Runs one stage on each kernel, and keeps whatever it does.
class StagePass : public llvm::PassInfoMixin<StagePass> {
public:
  explicit StagePass(const Stage &Only) : Only(Only) {}

  llvm::PreservedAnalyses run(Function &F, llvm::FunctionAnalysisManager &FAM);

private:
  const Stage &Only;
};

/// Likewise for one repair.
class RepairPass : public llvm::PassInfoMixin<RepairPass> {
public:
  explicit RepairPass(const Repair &Only) : Only(Only) {}
  llvm::PreservedAnalyses run(llvm::Module &M,
                              llvm::ModuleAnalysisManager &MAM);

private:
  const Repair &Only;
};

} // namespace gpuopt

#endif // GPUOPT_PIPELINE_OPTIMIZER_H
