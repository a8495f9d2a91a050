//===- CommandLine.h - nvcc's arguments, parsed -----------------*- C++ -*-===//

#ifndef GPUOPT_TOOLS_LAUNCHER_COMMANDLINE_H
#define GPUOPT_TOOLS_LAUNCHER_COMMANDLINE_H

#include "gpuopt/LLVM.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Option/OptTable.h"

namespace gpuopt {

using Command = std::vector<std::string>;
using llvm::opt::Arg;

enum OptionID {
  OPT_INVALID = 0,
#define OPTION(...) LLVM_MAKE_OPT_ID(__VA_ARGS__),
#include "Options.inc"
#undef OPTION
};

/// Splits \p Text into words at spaces and by quotes, and expands nothing.
Command splitWords(StringRef Text);

class CommandLine final : public llvm::opt::ArgList {
public:
  /// Includes option files and the flags in nvcc's environment variables.
  static Expected<CommandLine> parse(ArrayRef<std::string> Arguments);

  /// The words that \p A was written as.
  Command spellingOf(const Arg &A) const;

  /// The items of every comma-separated list that \p ID was given.
  Command listOf(OptionID ID) const;

  /// Every -D and -U, in order.
  Command macroFlags() const;

  /// What nvcc would add to the host compiler's command.
  Command hostFlags() const;

  bool isCUDASource(const Arg &A) const;

  /// Refuses options that only nvcc can honour.
  Error checkSupported() const;

private:
  explicit CommandLine(llvm::opt::InputArgList Parsed);

  const char *getArgString(unsigned Index) const override {
    return Owner.getArgString(Index);
  }
  unsigned getNumInputArgStrings() const override {
    return Owner.getNumInputArgStrings();
  }
  const char *MakeArgStringRef(StringRef Text) const override {
    return Owner.MakeArgStringRef(Text);
  }

  bool forwardsUnknown() const;

  llvm::opt::InputArgList Owner;
};

} // namespace gpuopt

#endif // GPUOPT_TOOLS_LAUNCHER_COMMANDLINE_H
