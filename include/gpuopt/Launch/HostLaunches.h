//===- HostLaunches.h - Send launches through the runtime -------*- C++ -*-===//

#ifndef GPUOPT_LAUNCH_HOSTLAUNCHES_H
#define GPUOPT_LAUNCH_HOSTLAUNCHES_H

#include "gpuopt/LLVM.h"
#include "llvm/IR/Module.h"

namespace gpuopt {

/// Links the runtime into a host module, and redirects to it the launches of
/// `<<<...>>>` and the calls that load a kernel. Returns whether there were
/// any.
bool rewriteLaunches(llvm::Module &M, bool Profiling);

} // namespace gpuopt

#endif // GPUOPT_LAUNCH_HOSTLAUNCHES_H
