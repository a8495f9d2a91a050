//===- Compilation.cpp - One CUDA source through clang --------------------===//

#include "Compilation.h"
#include "SourceFixes.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace gpuopt;

namespace {
class Compilation {
public:
  Compilation(StringRef Source, StringRef Output, const CommandLine &Args,
              const Recipe &Steps, const ClangCommands &Clang, Workspace &Work)
      : Source(Source), Output(Output), Args(Args), Steps(Steps), Clang(Clang),
        Work(Work), Fixes(Work) {}

  Error run();

private:
  Error check(const Command &Words, Expected<Outcome> Result);
  Error runTool(const Command &Words) {
    return check(Words, Work.capture(Words));
  }
  Error runClang(Command Words, StringRef To);
  Error compileDevice(const DeviceStep &Step);
  Command dependencyFlags() const;
  std::string unitID() const;
  Error publish(StringRef Product);

  StringRef Source;
  StringRef Output;
  const CommandLine &Args;
  const Recipe &Steps;
  const ClangCommands &Clang;
  Workspace &Work;
  SourceFixes Fixes;
  std::string Messages;
  /// A rule from each compilation, since they may include different headers.
  std::string Dependencies;
};
} // namespace

Error Compilation::check(const Command &Words, Expected<Outcome> Result) {
  if (!Result)
    return Result.takeError();
  if (!Result->Status) {
    Messages += Result->Output;
    return Error::success();
  }
  if (isSet("GPUOPT_VERBOSE"))
    errs() << Result->Output;
  StringRef Tool = sys::path::filename(Words.front());
  for (StringRef Line : split(Result->Output, '\n'))
    if (Line.contains("error") || Line.contains("fatal") ||
        Line.contains("Unknown command line"))
      if (!Line.starts_with("In file included") && !Line.contains("warning:") &&
          !Line.contains("remark:") && !Line.starts_with(" "))
        return createStringError(Tool + " says: " + Line);
  return createStringError(Tool + " failed with status " +
                           Twine(Result->Status));
}

/// Tells this file's static names from another's in a device link. The host's
/// compilation and the device's must agree on it.
std::string Compilation::unitID() const {
  SmallString<128> Identity(Source);
  std::ignore = sys::fs::make_absolute(Identity);
  for (const Arg *A : Args.filtered(OPT_define_macro, OPT_output_file))
    Identity += A->getValue();
  return utohexstr(xxh3_64bits(Identity.str()));
}

Command Compilation::dependencyFlags() const {
  const Arg *Kind =
      Args.getLastArg(OPT_generate_dependencies_with_compile,
                      OPT_generate_nonsystem_dependencies_with_compile);
  if (!Kind)
    return {};
  const Arg *Target = Args.getLastArg(OPT_dependency_target_name);
  Command Flags = {
      Kind->getOption().matches(OPT_generate_dependencies_with_compile)
          ? "-MD"
          : "-MMD",
      "-MF", Work.pathOf("dependencies"), Target ? "-MT" : "-MQ",
      Target ? Target->getValue() : Output.str()};
  if (Args.hasArg(OPT_generate_dependency_targets))
    Flags.emplace_back("-MP");
  return Flags;
}

Error Compilation::runClang(Command Words, StringRef To) {
  append_range(Words, dependencyFlags());
  // First, so that GPUOPT_FLAGS can override it.
  Words.insert(Words.begin() + 1,
               {"-cuid=" + unitID(), "-mllvm", "-nvcc-module-id=" + unitID()});
  Words.insert(Words.end(), {"-o", To.str(), "-x", "cuda", Source.str()});
  for (;;) {
    Command Attempt = Words;
    append_range(Attempt, Fixes.flags());
    Expected<Outcome> Result = Work.capture(Attempt);
    Expected<bool> Mended =
        Result && Result->Status ? Fixes.mend(Result->Output) : false;
    if (!Mended)
      return Mended.takeError();
    if (*Mended)
      continue;
    if (Error E = check(Attempt, std::move(Result)))
      return E;
    break;
  }
  if (dependencyFlags().empty())
    return Error::success();
  Expected<std::string> Rule = readFile(Work.pathOf("dependencies"));
  if (!Rule)
    return Rule.takeError();
  // Make would look for a way to build the virtual header.
  std::string Virtual = Clang.virtualHeader();
  for (const std::string &Mention : {"\n" + Virtual + ":", " " + Virtual})
    if (size_t At = Rule->find(Mention); At != std::string::npos)
      Rule->erase(At, Mention.size());
  Dependencies += *Rule;
  return Error::success();
}

Error Compilation::compileDevice(const DeviceStep &Step) {
  if (Error E = runClang(Clang.device(Step), Step.PTX))
    return E;
  // Clang does not know the families, whose features only assembly can use.
  if (StringRef Target = ClangCommands::targetOf(Step);
      Target != Step.Architecture) {
    Expected<std::string> PTX = readFile(Step.PTX);
    if (!PTX)
      return PTX.takeError();
    std::string Directive = ("\n.target " + Target).str();
    auto [Before, After] = StringRef(*PTX).split(Directive);
    if (Error E = writeFile(Step.PTX, (Before + Directive + "f" + After).str()))
      return E;
  }
  for (const Command &Assembler : Step.Assemblers)
    if (Error E = runTool(Assembler))
      return E;
  return Error::success();
}

Error Compilation::publish(StringRef Product) {
  Expected<std::string> Bytes = readFile(Product);
  if (!Bytes)
    return Bytes.takeError();
  SmallString<128> Beside(Output);
  sys::path::replace_extension(Beside, "d");
  if (!Dependencies.empty())
    if (Error E = writeFile(Args.getLastArgValue(OPT_dependency_output, Beside),
                            Dependencies))
      return E;
  if (Error E = writeFile(Output, *Bytes))
    return E;
  errs() << Messages;
  return Error::success();
}

Error Compilation::run() {
  for (const DeviceStep &Step : Steps.DeviceSteps)
    if (Error E = compileDevice(Step))
      return E;
  if (!Steps.Packer.empty())
    if (Error E = runTool(Steps.Packer))
      return E;
  if (devicePhaseOf(Args))
    return publish(Steps.Product);
  std::string Object = Work.pathOf("object.o");
  if (Error E = runClang(Clang.host(), Object))
    return E;
  return publish(Object);
}

Error gpuopt::compileWithClang(StringRef Source, StringRef Output,
                               const CommandLine &Args, const Recipe &Steps,
                               const ClangCommands &Clang, Workspace &Work) {
  return Compilation(Source, Output, Args, Steps, Clang, Work).run();
}
