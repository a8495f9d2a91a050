//===- Workspace.h - A temporary folder and its processes -------*- C++ -*-===//

#ifndef GPUOPT_TOOLS_LAUNCHER_WORKSPACE_H
#define GPUOPT_TOOLS_LAUNCHER_WORKSPACE_H

#include "CommandLine.h"

namespace gpuopt {

struct Outcome {
  int Status;
  /// Standard output and standard error, if they were captured.
  std::string Output;
};

/// While it exists, a signal ends the running child and removes the folder
/// before it ends the launcher.
class Workspace {
public:
  static Expected<std::unique_ptr<Workspace>> create();
  Workspace(const Workspace &) = delete;
  ~Workspace();

  StringRef folder() const { return Folder; }
  std::string pathOf(const llvm::Twine &Name) const;

  /// Runs a command whose first word is a path, and lets it print.
  Expected<Outcome> run(const Command &Words) { return execute(Words, ""); }
  Expected<Outcome> capture(const Command &Words) {
    return execute(Words, pathOf("output"));
  }

private:
  explicit Workspace(StringRef Folder);
  Expected<Outcome> execute(const Command &Words, StringRef Log);
  void leave();

  std::string Folder;
};

/// Whether the variable \p Name is set to anything but "" and "0".
bool isSet(StringRef Name);

Expected<std::string> readFile(const llvm::Twine &Path);

/// Replaces \p Path in one step.
Error writeFile(StringRef Path, StringRef Contents);

} // namespace gpuopt

#endif // GPUOPT_TOOLS_LAUNCHER_WORKSPACE_H
