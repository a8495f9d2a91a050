//===- Installation.h - Where the tools are ---------------------*- C++ -*-===//

#ifndef GPUOPT_TOOLS_LAUNCHER_INSTALLATION_H
#define GPUOPT_TOOLS_LAUNCHER_INSTALLATION_H

#include "gpuopt/LLVM.h"
#include <string>

namespace gpuopt {

/// What the launcher needs besides the toolkit. All but clang move with it.
struct Installation {
  std::string Clang;
  std::string Plugin;
  std::string DialectPlugin;
  std::string Headers;

  static Expected<Installation> find();

  /// The folder of clang's own headers.
  std::string clangHeaders() const;
};

/// Finds the program \p Name, other than a link to the launcher.
Expected<std::string> findCompiler(StringRef Name);

} // namespace gpuopt

#endif // GPUOPT_TOOLS_LAUNCHER_INSTALLATION_H
