//===- MachineCode.h - A summary of a cubin ---------------------*- C++ -*-===//

#ifndef GPUOPT_TARGET_MACHINECODE_H
#define GPUOPT_TARGET_MACHINECODE_H

#include "gpuopt/LLVM.h"
#include <array>

namespace gpuopt {

struct MachineCode {
  /// Of the instructions and the constants.
  uint64_t Hash = 0;
  /// How many FMUL, FFMA and DFMA instructions there are, where no others do
  /// their work.
  std::optional<std::array<unsigned, 3>> Products;

  static std::optional<MachineCode> read(StringRef Cubin, StringRef ArchName);
};

} // namespace gpuopt

#endif // GPUOPT_TARGET_MACHINECODE_H
