//===- Ptxas.h - Ask ptxas what a kernel needs ------------------*- C++ -*-===//

#ifndef GPUOPT_TARGET_PTXAS_H
#define GPUOPT_TARGET_PTXAS_H

#include "gpuopt/LLVM.h"
#include "gpuopt/Target/MachineCode.h"
#include <optional>
#include <string>
#include <vector>

namespace gpuopt {

/// What ptxas reports for a kernel and the functions that it calls.
struct Resources {
  unsigned Registers = 0;
  unsigned StackBytes = 0;
  unsigned SpillBytes = 0;
};

/// Reads the output of `ptxas -v` for a module with one kernel.
Expected<Resources> parsePtxasReport(StringRef Report);

/// The PTX of one kernel and the functions that it calls.
struct PTXModule {
  std::string Text;
  std::string ArchName;
  /// Whether it refers to something that only the device linker finds.
  bool NeedsLink = false;
};

/// A ptxas executable, which sees each module once and leaves no file behind.
class Ptxas {
public:
  /// Finds \p Program or, if that is empty, the ptxas under $CUDA_PATH, on the
  /// search path or in the toolkit's usual place.
  static Expected<Ptxas> find(StringRef Program, std::vector<std::string> Flags,
                              unsigned TimeoutSeconds);

  Expected<Resources> measure(const PTXModule &Code) const;
  Expected<MachineCode> machineCodeOf(const PTXModule &Code) const;

private:
  struct Result {
    Resources Needed;
    std::optional<MachineCode> Code;
  };

  Ptxas(std::string Path, std::vector<std::string> Flags,
        unsigned TimeoutSeconds)
      : Path(std::move(Path)), Flags(std::move(Flags)),
        TimeoutSeconds(TimeoutSeconds) {}

  Expected<Result> assemble(const PTXModule &Code) const;

  std::string Path;
  std::vector<std::string> Flags;
  unsigned TimeoutSeconds;
  /// Whether a run had to be killed; no other is started after that.
  mutable bool Hung = false;
  /// By a hash of the module.
  mutable DenseMap<uint64_t, Result> Results;
};

} // namespace gpuopt

#endif // GPUOPT_TARGET_PTXAS_H
