//===- Compilation.h - One CUDA source through clang ------------*- C++ -*-===//

#ifndef GPUOPT_TOOLS_LAUNCHER_COMPILATION_H
#define GPUOPT_TOOLS_LAUNCHER_COMPILATION_H

#include "ClangCommands.h"

namespace gpuopt {

/// Takes the recipe's steps for \p Source, and writes \p Output and any
/// dependency file only if all of them succeed. Until then it prints nothing,
/// and a failure is one line that says why.
Error compileWithClang(StringRef Source, StringRef Output,
                       const CommandLine &Args, const Recipe &Steps,
                       const ClangCommands &Clang, Workspace &Work);

} // namespace gpuopt

#endif // GPUOPT_TOOLS_LAUNCHER_COMPILATION_H
