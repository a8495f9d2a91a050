//===- Recipe.h - The steps that nvcc would take ----------------*- C++ -*-===//
//
// Only nvcc knows what `-arch=native` or `-arch=all` stand for, where its
// toolkit is, and which macros its release defines. So the launcher asks it for
// a dry run, puts clang in the place of its two compilers, and runs its ptxas
// and fatbinary as it would have.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_TOOLS_LAUNCHER_RECIPE_H
#define GPUOPT_TOOLS_LAUNCHER_RECIPE_H

#include "Workspace.h"

namespace gpuopt {

/// The compilation to PTX for one virtual architecture.
struct DeviceStep {
  /// Such as "sm_90a".
  std::string Architecture;
  Command Macros;
  std::string PTX;
  /// The runs of ptxas that read it.
  std::vector<Command> Assemblers;
  /// Whether it also runs on another architecture than its own.
  bool Travels = false;
};

struct Recipe {
  std::string Toolkit;
  Command IncludeFolders;
  Command HostMacros;
  std::string HostCompiler;
  std::vector<DeviceStep> DeviceSteps;
  /// Empty if nvcc would stop before that.
  Command Packer;
  /// The last file that these steps write.
  std::string Product;

  bool Relocatable = false;
  bool StaticTemplateStubs = false;
  bool HidesKernels = false;
  bool FlushesSubnormals = false;
  bool ExactDivision = true;
  bool ExactRoots = true;
  bool Fuses = true;
  bool FastMath = false;

  static Expected<Recipe> ask(StringRef Nvcc, const CommandLine &Args,
                              Workspace &Work);
};

/// The option that makes nvcc stop at device code; null without one.
const Arg *devicePhaseOf(const CommandLine &Args);

} // namespace gpuopt

#endif // GPUOPT_TOOLS_LAUNCHER_RECIPE_H
