//===- Optimizer.h - Try the stages on each kernel --------------*- C++ -*-===//

#ifndef GPUOPT_PIPELINE_OPTIMIZER_H
#define GPUOPT_PIPELINE_OPTIMIZER_H

#include "gpuopt/Pipeline/Repairs.h"
#include "gpuopt/Pipeline/Stages.h"
#include "gpuopt/Target/Probe.h"

namespace gpuopt {

/// Runs all the stages on each kernel of an NVPTX module, checks the result
/// with ptxas, and restores a kernel that did not gain or no longer fits.
class OptimizerPass : public llvm::PassInfoMixin<OptimizerPass> {
public:
  /// Variants are of use only if \p HostChooses among them.
  OptimizerPass(const Probe &Compiler, bool HostChooses)
      : Compiler(Compiler), HostChooses(HostChooses) {}
  llvm::PreservedAnalyses run(llvm::Module &M,
                              llvm::ModuleAnalysisManager &MAM);

private:
  Probe Compiler;
  bool HostChooses;
};

/// Follows the vectoriser in the kernels that gpuopt has changed.
struct LatePass : llvm::PassInfoMixin<LatePass> {
  static llvm::PreservedAnalyses run(Function &F,
                                     llvm::FunctionAnalysisManager &FAM);
};

/// Warns that gpuopt does nothing at this optimisation level.
struct IdlePass : llvm::PassInfoMixin<IdlePass> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &MAM);
  static bool isRequired() { return true; }
};

/// Lets the launches of a host module choose among their kernels' variants.
struct HostPass : llvm::PassInfoMixin<HostPass> {
  static bool isRequired() { return true; }
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &MAM);
};

/// Runs one stage on each kernel, and keeps whatever it does.
class StagePass : public llvm::PassInfoMixin<StagePass> {
public:
  StagePass(const Probe &Compiler, const Stage &Only)
      : Compiler(Compiler), Only(Only) {}
  llvm::PreservedAnalyses run(Function &F, llvm::FunctionAnalysisManager &FAM);

private:
  Probe Compiler;
  const Stage &Only;
};

/// Likewise for one repair.
class RepairPass : public llvm::PassInfoMixin<RepairPass> {
public:
  RepairPass(const Probe &Compiler, const Repair &Only)
      : Compiler(Compiler), Only(Only) {}
  llvm::PreservedAnalyses run(llvm::Module &M,
                              llvm::ModuleAnalysisManager &MAM);

private:
  Probe Compiler;
  const Repair &Only;
};

} // namespace gpuopt

#endif // GPUOPT_PIPELINE_OPTIMIZER_H
