//===- Toolchain.h - Compile generated kernels ------------------*- C++ -*-===//

#ifndef GPUOPT_TEST_GENERATOR_TOOLCHAIN_H
#define GPUOPT_TEST_GENERATOR_TOOLCHAIN_H

#include "Case/Export.h"
#include "llvm/Support/Error.h"
#include <array>
#include <vector>

namespace gpuopt::test {

using Command = std::vector<std::string>;

/// Returns \p Words as a line for a shell.
std::string quote(const Command &Words);

llvm::Error writeFile(const llvm::Twine &Path, const llvm::Twine &Text);

/// A module is named by its stem: the path of its source without ".cu".
struct Toolchain {
  /// What each build adds to clang's flags.
  std::array<Command, 2> Flags;

  /// The command that writes the module's IR as text.
  Command irCommand(const std::string &Stem, Build Which) const;

  /// Compiles the device side of both builds.
  llvm::Error emitBitcode(const std::string &Stem) const;

  /// Builds the host side of \p HostSource into the shared library \p Path. The device side takes the build's bitcode, so the GPU runs what
  /// the executor ran and the optimiser need not run again.
  llvm::Error emitLibrary(const std::string &Stem, Build Which,
                          const std::string &HostSource,
                          const std::string &Path) const;

  /// Writes the IR of the build that judges inputs to \p Path.
  static llvm::Error emitReference(const std::string &Stem,
                                   const std::string &Path);

private:
  llvm::Error emitFatbin(const std::string &Stem, Build Which) const;
};

} // namespace gpuopt::test

#endif
