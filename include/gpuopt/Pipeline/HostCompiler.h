//===- HostCompiler.h - The options of the pipeline -------------*- C++ -*-===//

#ifndef GPUOPT_PIPELINE_HOSTCOMPILER_H
#define GPUOPT_PIPELINE_HOSTCOMPILER_H

#include "gpuopt/Target/Probe.h"

namespace gpuopt {

/// A probe with the target machine and the tuning of \p PB, and no passes
/// pending.
Probe probeLike(const llvm::PassBuilder &PB);

} // namespace gpuopt

#endif // GPUOPT_PIPELINE_HOSTCOMPILER_H
