//===- Launcher.cpp - Share a command between clang and nvcc --------------===//

#include "Launcher.h"
#include "Compilation.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include <unistd.h>

using namespace llvm;
using namespace gpuopt;

Error gpuopt::handOver(StringRef Program, const Command &Arguments) {
  std::string Path = Program.str();
  SmallVector<char *> Words = {Path.data()};
  for (const std::string &Word : Arguments)
    Words.push_back(const_cast<char *>(Word.c_str()));
  Words.push_back(nullptr);
  execv(Path.c_str(), Words.data());
  return createFileError(Program, errnoAsErrorCode());
}

namespace {
class Launcher {
public:
  Launcher(StringRef Nvcc, const CommandLine &Args, Workspace &Work)
      : Nvcc(Nvcc), Args(Args), Work(Work) {}

  Expected<int> run();

private:
  /// Whether nvcc would go on past the objects.
  bool links() const {
    return !devicePhaseOf(Args) &&
           !Args.hasArg(OPT_compile, OPT_device_c, OPT_device_w);
  }
  Error prepare();
  Expected<std::string> outputOf(const Arg &Source);
  Command nvccCommand(function_ref<Command(const Arg &)> Spell) const;
  Expected<int> runNvcc(const Command &Words);
  Expected<int> fallBack(StringRef Subject, Error Why, const Command &Words);
  Command compileAlone(const Arg &Source, StringRef Output) const;

  StringRef Nvcc;
  const CommandLine &Args;
  Workspace &Work;
  std::optional<Recipe> Steps;
  std::optional<ClangCommands> Clang;
};
} // namespace

Command Launcher::nvccCommand(function_ref<Command(const Arg &)> Spell) const {
  Command Words = {Nvcc.str()};
  for (const Arg *A : Args)
    append_range(Words, Spell(*A));
  return Words;
}

Expected<int> Launcher::runNvcc(const Command &Words) {
  Expected<Outcome> Result = Work.run(Words);
  if (!Result)
    return Result.takeError();
  return Result->Status;
}

Expected<int> Launcher::fallBack(StringRef Subject, Error Why,
                                 const Command &Words) {
  std::string Reason = toString(std::move(Why));
  if (isSet("GPUOPT_STRICT") && !Args.hasArg(OPT_Inspection))
    return createStringError(Subject + " would go to nvcc, and GPUOPT_STRICT " +
                             "is set: " + Reason);
  Expected<int> Status = runNvcc(Words);
  // If nvcc fails too, the fault is in the source and has just been reported.
  if (Status && *Status == 0)
    errs() << "gpuopt: " << Subject << " went to nvcc: " << Reason << '\n';
  return Status;
}

Error Launcher::prepare() {
  if (Error E = Args.checkSupported())
    return E;
  if (const Arg *A = Args.getLastArg(OPT_Inspection))
    return createStringError("'" + Args.spellingOf(*A).front() +
                             "' is about nvcc's own steps");
  if (!links() && Args.hasArg(OPT_output_file, OPT_dependency_output) &&
      Args.getAllArgValues(OPT_INPUT).size() > 1)
    return createStringError("several inputs share one output");
  if (links() && Args.hasArg(OPT_generate_dependencies_with_compile,
                             OPT_generate_nonsystem_dependencies_with_compile))
    return createStringError("a command that links also asks for dependencies");
  if (Error E = Recipe::ask(Nvcc, Args, Work).moveInto(Steps))
    return E;
  return ClangCommands::create(Args, *Steps, Work).moveInto(Clang);
}

Expected<std::string> Launcher::outputOf(const Arg &Source) {
  if (!links() && Args.hasArg(OPT_output_file))
    return Args.getLastArgValue(OPT_output_file).str();
  SmallString<128> Path(Args.getLastArgValue(OPT_output_directory));
  if (links()) {
    // Two sources may have one name, which an archive's members keep.
    Path = Work.pathOf(Twine(Source.getIndex()));
    if (std::error_code EC = sys::fs::create_directory(Path))
      return createFileError(Path, EC);
  }
  const Arg *Phase = devicePhaseOf(Args);
  sys::path::append(Path, sys::path::stem(Source.getValue()) + "." +
                              (Phase ? Phase->getOption().getName() : "o"));
  return Path.str().str();
}

Command Launcher::compileAlone(const Arg &Source, StringRef Output) const {
  Command Words = nvccCommand([&](const Arg &A) {
    const opt::Option &O = A.getOption();
    bool Dropped =
        (O.matches(OPT_INPUT) && &A != &Source) ||
        (links() && (O.matches(OPT_Phase) || O.matches(OPT_output_file)));
    return Dropped ? Command() : Args.spellingOf(A);
  });
  if (links())
    Words.insert(Words.end(), {"-c", "-o", Output.str()});
  return Words;
}

Expected<int> Launcher::run() {
  SmallVector<const Arg *> Sources(make_filter_range(
      Args, [&](const Arg *A) { return Args.isCUDASource(*A); }));
  if (Error Why = prepare())
    return fallBack(
        join(map_range(Sources,
                       [](const Arg *A) { return StringRef(A->getValue()); }),
             ", "),
        std::move(Why),
        nvccCommand([&](const Arg &A) { return Args.spellingOf(A); }));

  DenseMap<const Arg *, std::string> Outputs;
  for (const Arg *Source : Sources) {
    std::string &Output = Outputs[Source];
    if (Error E = outputOf(*Source).moveInto(Output))
      return E;
    if (Error Why = compileWithClang(Source->getValue(), Output, Args, *Steps,
                                     *Clang, Work))
      if (Expected<int> Status = fallBack(Source->getValue(), std::move(Why),
                                          compileAlone(*Source, Output));
          !Status || *Status)
        return Status;
  }
  if (!links() && Sources.size() == Args.getAllArgValues(OPT_INPUT).size())
    return 0;
  return runNvcc(nvccCommand([&](const Arg &A) {
    if (Outputs.contains(&A))
      return links() ? Command{Outputs[&A]} : Command();
    // It would have the objects compiled.
    return A.getOption().matches(OPT_x) ? Command() : Args.spellingOf(A);
  }));
}

Expected<int> gpuopt::launchNvcc(StringRef Nvcc, const Command &Arguments) {
  // nvcc rejects what cannot be parsed, in its own words.
  std::optional<CommandLine> Args =
      expectedToOptional(CommandLine::parse(Arguments));
  if (!Args || Args->hasArg(OPT_Query) ||
      none_of(*Args, [&](const Arg *A) { return Args->isCUDASource(*A); }))
    return handOver(Nvcc, Arguments);

  // They are among the arguments now.
  unsetenv("NVCC_PREPEND_FLAGS");
  unsetenv("NVCC_APPEND_FLAGS");
  Expected<std::unique_ptr<Workspace>> Work = Workspace::create();
  if (!Work)
    return Work.takeError();
  return Launcher(Nvcc, *Args, **Work).run();
}
