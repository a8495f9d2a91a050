//===- Probe.h - Compile one kernel on the side -----------------*- C++ -*-===//

#ifndef GPUOPT_TARGET_PROBE_H
#define GPUOPT_TARGET_PROBE_H

#include "gpuopt/Target/Ptxas.h"
#include "llvm/Passes/OptimizationLevel.h"
#include "llvm/Passes/PassBuilder.h"

namespace llvm {
class MachineFunction;
} // namespace llvm

namespace gpuopt {

/// Looks at, and may change, a kernel's copy while it is compiled.
struct ProbeObserver {
  virtual ~ProbeObserver() = default;
  /// Before any pass.
  virtual void copied(Function &) {}
  /// The rest is called for the kernel and each callee. After the optimiser.
  virtual void optimized(Function &) {}
  /// After the back end's own optimisations, but before it fuses anything.
  virtual void lowered(Function &) {}
  virtual void selected(const llvm::MachineFunction &) {}
};

/// Does to a copy of a kernel what the rest of the compilation will do to it.
struct Probe {
  /// The host compiler's own, for their options.
  const llvm::TargetMachine *Machine = nullptr;
  llvm::PipelineTuningOptions Tuning = {};
  /// Set if LLVM's optimisation pipeline is still to run at this level.
  std::optional<llvm::OptimizationLevel> PendingLevel = {};
  /// Whether the linker optimises the result again, and generates the code.
  bool LinkTime = false;

  /// Whether the back end may fuse operations that have no `contract` flag.
  bool fusesEverything() const;

  Expected<PTXModule> compile(const Function &Kernel,
                              ProbeObserver &Observer) const;
};

/// The name of the architecture that \p F is compiled for, such as "sm_90".
StringRef architectureName(const Function &F);

/// Whether \p G is one of the few functions that need no device link.
bool isProvidedByDriver(const llvm::GlobalValue &G);

} // namespace gpuopt

#endif // GPUOPT_TARGET_PROBE_H
