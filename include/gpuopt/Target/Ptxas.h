//===- Ptxas.h - Ask ptxas what a kernel needs ------------------*- C++ -*-===//

#ifndef GPUOPT_TARGET_PTXAS_H
#define GPUOPT_TARGET_PTXAS_H

#include "gpuopt/LLVM.h"
#include <string>

namespace gpuopt {

/// What ptxas reports for a kernel and the functions that it calls.
struct Resources {
  unsigned Registers = 0;
  unsigned StackBytes = 0;
  unsigned SpillBytes = 0;
};

/// Reads the output of `ptxas -v` for a module with one kernel.
Expected<Resources> parsePtxasReport(StringRef Report);

/// A ptxas executable.
class Ptxas {
public:
  /// Finds \p Program or, if that is empty, the ptxas under $CUDA_PATH, on the
  /// search path or in the toolkit's usual place.
  static Expected<Ptxas> find(StringRef Program, unsigned TimeoutSeconds);

  /// Assembles \p PTX, which holds one kernel, and leaves no file behind.
  Expected<Resources> measure(StringRef PTX, StringRef ArchName,
                              bool Relocatable) const;

private:
  Ptxas(std::string Path, unsigned TimeoutSeconds)
      : Path(std::move(Path)), TimeoutSeconds(TimeoutSeconds) {}

  std::string Path;
  unsigned TimeoutSeconds;
  /// Whether a run had to be killed; no other is started after that.
  mutable bool Hung = false;
};

} // namespace gpuopt

#endif // GPUOPT_TARGET_PTXAS_H
