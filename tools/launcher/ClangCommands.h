//===- ClangCommands.h - nvcc's flags, for clang ----------------*- C++ -*-===//

#ifndef GPUOPT_TOOLS_LAUNCHER_CLANGCOMMANDS_H
#define GPUOPT_TOOLS_LAUNCHER_CLANGCOMMANDS_H

#include "Installation.h"
#include "Recipe.h"

namespace gpuopt {

/// The commands that stand in for nvcc's compilers, without their files.
class ClangCommands {
public:
  /// Refuses flags that clang's code could not honour.
  static Expected<ClangCommands> create(const CommandLine &Args,
                                        const Recipe &Steps, Workspace &Work);

  /// Compiles to PTX.
  Command device(const DeviceStep &Step) const;
  /// Compiles to an object that holds the recipe's product.
  Command host() const;

  /// What clang calls the architecture of \p Step.
  static StringRef targetOf(const DeviceStep &Step);

  /// A header that clang reads, and that does not exist.
  std::string virtualHeader() const;

private:
  ClangCommands(const CommandLine &Args, const Recipe &Steps,
                Installation Tools)
      : Args(&Args), Steps(&Steps), Tools(std::move(Tools)) {}

  Command common() const;
  void addNumerics(Command &Words) const;
  void addPlugin(Command &Words, const Command &Options) const;

  const CommandLine *Args;
  const Recipe *Steps;
  Installation Tools;
  /// The folder of the host compiler's own libraries and headers.
  std::string GCCFolder;
  /// The flags of -Xcompiler that decide what the source means, and the rest.
  Command SharedFlags;
  Command HostFlags;
};

} // namespace gpuopt

#endif // GPUOPT_TOOLS_LAUNCHER_CLANGCOMMANDS_H
