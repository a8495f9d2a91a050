//===- Launcher.h - Share a command between clang and nvcc ------*- C++ -*-===//

#ifndef GPUOPT_TOOLS_LAUNCHER_LAUNCHER_H
#define GPUOPT_TOOLS_LAUNCHER_LAUNCHER_H

#include "CommandLine.h"

namespace gpuopt {

/// Does what \p Nvcc would do with \p Arguments, and returns the exit status.
/// Each CUDA source goes through clang if it can, and all else through nvcc.
Expected<int> launchNvcc(StringRef Nvcc, const Command &Arguments);

/// Replaces this process with \p Program; returns only if that fails.
Error handOver(StringRef Program, const Command &Arguments);

} // namespace gpuopt

#endif // GPUOPT_TOOLS_LAUNCHER_LAUNCHER_H
