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

/// A module is named by its stem: the path of its source without ".cu".
struct Toolchain {
  /// What each build adds to clang's flags.
  std::array<Command, 2> Flags;

  /// The command that writes the module's IR file.
  Command irCommand(const std::string &Stem, Build Which) const;

  /// These compile both builds.
  llvm::Error emitIR(const std::string &Stem) const;
  llvm::Error emitCubins(const std::string &Stem) const;

  /// Writes the IR of the build that judges inputs to \p Path.
  static llvm::Error emitReference(const std::string &Stem,
                                   const std::string &Path);
};

} // namespace gpuopt::test

#endif
