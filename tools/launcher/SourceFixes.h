//===- SourceFixes.h - Spellings that only nvcc takes -----------*- C++ -*-===//

#ifndef GPUOPT_TOOLS_LAUNCHER_SOURCEFIXES_H
#define GPUOPT_TOOLS_LAUNCHER_SOURCEFIXES_H

#include "Workspace.h"
#include <map>

namespace gpuopt {

/// Copies of the user's files, in which what clang has rejected is written
/// another way. Every line keeps its number, and clang reports the old names.
class SourceFixes {
public:
  explicit SourceFixes(const Workspace &Work) : Work(Work) {}

  /// Returns whether anything that clang's \p Diagnostics name could be mended.
  Expected<bool> mend(StringRef Diagnostics);

  /// The flags that make clang read the copies.
  Command flags() const;

private:
  const Workspace &Work;
  /// The path of each original's copy.
  std::map<std::string, std::string> Copies;
};

} // namespace gpuopt

#endif // GPUOPT_TOOLS_LAUNCHER_SOURCEFIXES_H
