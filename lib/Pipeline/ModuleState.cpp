//===- ModuleState.cpp - What a module's kernels share --------------------===//

#include "gpuopt/Pipeline/ModuleState.h"
#include "gpuopt/Analysis/Refusal.h"
#include "gpuopt/Pipeline/Options.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace gpuopt;

/// Reading the CUDA headers, in instructions that take as long to compile.
constexpr unsigned FrontEndCost = 2500;

/// Likewise for starting ptxas.
constexpr unsigned ProbeOverhead = 150;

Patience::Patience(const Module &M)
    : Left(FrontEndCost + M.getInstructionCount() / 2) {}

int64_t Patience::costOf(const Function &F) {
  return F.getInstructionCount() + ProbeOverhead;
}

ModuleState::ModuleState(const Module &M,
                         std::optional<OptimizationLevel> PendingLevel)
    : PendingLevel(PendingLevel), ForKernels(M), ForVariants(M) {
  if (Expected<Ptxas> Found = ptxasFromOptions())
    Checker = Probe{std::move(*Found), PendingLevel};
  else
    Unchecked = toString(Found.takeError());
}

Error Patience::check() const {
  if (Left < 0)
    return refuse("CompileTime",
                  "too many attempts at this file's kernels have failed");
  return Error::success();
}

bool ModuleState::canMeasure(const Function &Kernel) const {
  return Checker && Architecture::lookup(architectureName(Kernel));
}

Expected<Resources> ModuleState::measure(const Function &Kernel) const {
  Expected<Resources> Needed = Checker->measure(Kernel);
  if (!Needed)
    return refuse("PtxasFailed", toString(Needed.takeError()));
  return Needed;
}

Expected<Resources> ModuleState::resourcesOf(const Function &Kernel) {
  if (auto Found = Known.find(&Kernel); Found != Known.end())
    return Found->second;
  Expected<Resources> Needed = measure(Kernel);
  if (Needed)
    Known[&Kernel] = *Needed;
  return Needed;
}

const Architecture &gpuopt::architectureOf(const Function &F) {
  const Architecture *Known = Architecture::lookup(architectureName(F));
  return Known ? *Known : Architecture::conservative();
}

void gpuopt::setRegisterCap(Function &Kernel, unsigned Registers) {
  Kernel.addFnAttr(RegisterCapAttribute, std::to_string(Registers));
}
