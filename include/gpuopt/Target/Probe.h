//===- Probe.h - Compile one kernel on the side -----------------*- C++ -*-===//

#ifndef GPUOPT_TARGET_PROBE_H
#define GPUOPT_TARGET_PROBE_H

#include "gpuopt/Target/Ptxas.h"
#include "llvm/Passes/OptimizationLevel.h"

namespace gpuopt {

/// Tells what a kernel will need once the rest of the compilation is done.
struct Probe {
  Ptxas Assembler;
  /// Set if LLVM's optimisation pipeline is still to run at this level.
  std::optional<llvm::OptimizationLevel> PendingLevel;

  /// Compiles a copy of \p Kernel down to machine code.
  Expected<Resources> measure(const Function &Kernel) const;
};

/// The name of the architecture that \p F is compiled for, such as "sm_90".
StringRef architectureName(const Function &F);

/// Whether \p G is one of the few functions that need no device link.
bool isProvidedByDriver(const llvm::GlobalValue &G);

} // namespace gpuopt

#endif // GPUOPT_TARGET_PROBE_H
