//===- ClangJobs.h - What clang will do with the PTX ------------*- C++ -*-===//
//
// A plugin runs in clang's compiler proper, which is never told how the driver
// will assemble and embed its output. So this asks the driver, by running its
// command line again with -###.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_TARGET_CLANGJOBS_H
#define GPUOPT_TARGET_CLANGJOBS_H

#include "gpuopt/LLVM.h"
#include <optional>
#include <string>
#include <vector>

namespace gpuopt {

/// The run of ptxas for one architecture.
struct AssemblerJob {
  std::string Program;
  /// Without the files and the architecture.
  std::vector<std::string> Flags;
  /// Whether the program also gets the PTX, which newer GPUs compile anew.
  bool EmbedsPTX = false;
  /// Whether no other architecture comes before it.
  bool IsFirst = true;

  /// Whether a device link follows.
  bool isRelocatable() const;
  /// The last value given to \p Option, which is named without dashes.
  std::optional<StringRef> textOf(StringRef Option) const;
  /// Whether flags may limit the registers other than by a plain number.
  bool hasOtherLimits() const;
  /// The number given to an option such as "maxrregcount"; zero without it.
  unsigned valueOf(StringRef Option) const;

  /// Reads the output of `clang -###`.
  static std::optional<AssemblerJob> parse(StringRef Jobs, StringRef ArchName);
  /// Nothing unless a clang driver started this process and will run ptxas.
  static std::optional<AssemblerJob> find(StringRef ArchName);
};

} // namespace gpuopt

#endif // GPUOPT_TARGET_CLANGJOBS_H
