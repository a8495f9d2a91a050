//===- Recipe.cpp - The steps that nvcc would take ------------------------===//

#include "Recipe.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace gpuopt;

const Arg *gpuopt::devicePhaseOf(const CommandLine &Args) {
  return Args.getLastArg(OPT_ptx, OPT_cubin, OPT_fatbin);
}

/// The user's files and macros stay out of it, because nvcc prints its steps
/// for a shell and not always faithfully.
static Command dryRun(StringRef Nvcc, const CommandLine &Args, StringRef Folder,
                      StringRef Output) {
  const Arg *Phase = devicePhaseOf(Args);
  Command Words = {Nvcc.str(),   "--dryrun",  "--keep", "--keep-dir",
                   Folder.str(), "source.cu", "-o",     Output.str()};
  Words.push_back(Phase                       ? Args.spellingOf(*Phase).front()
                  : Args.hasArg(OPT_device_c) ? "-dc"
                                              : "-c");
  for (const Arg *A : Args.filtered(OPT_Device, OPT_device_debug, OPT_dopt,
                                    OPT_generate_line_info))
    append_range(Words, Args.spellingOf(*A));
  return Words;
}

static StringRef valueAfter(const Command &Words, StringRef Option) {
  auto At = find(Words, Option);
  return Words.end() - At < 2 ? StringRef() : StringRef(At[1]);
}

/// The macros of a preprocessing step that clang does not handle by itself.
static Command macrosOf(const Command &Words) {
  constexpr StringRef OnlyNvcc[] = {"__CUDACC__",
                                    "__CUDA_ARCH__",
                                    "__NVCC__",
                                    "__NVCC_DIAG_PRAGMA_SUPPORT__",
                                    "__CUDACC_DEVICE_ATOMIC_BUILTINS__",
                                    "CUDA_DOUBLE_MATH_FUNCTIONS"};
  Command Macros;
  for (StringRef Word : Words)
    if (Word.starts_with("-D") &&
        !is_contained(OnlyNvcc, Word.drop_front(2).split('=').first))
      Macros.push_back(Word.str());
  return Macros;
}

namespace {
class RecipeReader {
public:
  explicit RecipeReader(Recipe &R) : R(R) {}
  Error read(StringRef Line);

private:
  void readVariable(StringRef Name, StringRef Value);
  void readCompiler(const Command &Words);
  Error readPacker(Command Words);
  Error resolve(std::string &Program) const;

  Recipe &R;
  SmallVector<StringRef> SearchPath;
  /// Those of the latest preprocessing of device code.
  Command DeviceMacros;
};
} // namespace

void RecipeReader::readVariable(StringRef Name, StringRef Value) {
  if (Name == "TOP")
    R.Toolkit = Value.trim();
  else if (Name == "PATH")
    SplitString(Value, SearchPath, ":");
  else if (Name.ends_with("INCLUDES"))
    for (StringRef Word : splitWords(Value))
      if (Word.consume_front("-I") || Word != "-isystem")
        R.IncludeFolders.push_back(Word.str());
}

void RecipeReader::readCompiler(const Command &Words) {
  auto Has = [&](StringRef Word) { return is_contained(Words, Word); };
  R.DeviceSteps.push_back(
      {("sm_" + valueAfter(Words, "-arch").split('_').second).str(),
       DeviceMacros,
       valueAfter(Words, "-o").str(),
       {}});
  R.Product = R.DeviceSteps.back().PTX;
  R.Relocatable = Has("--device-c");
  R.StaticTemplateStubs = Has("--static-host-stub");
  R.HidesKernels = Has("--device-hidden-visibility");
  R.FlushesSubnormals = Has("-ftz=1");
  R.ExactDivision = !Has("-prec_div=0");
  R.ExactRoots = !Has("-prec_sqrt=0");
  R.Fuses = !Has("-fmad=0");
  R.FastMath = Has("-fast-math");
}

Error RecipeReader::readPacker(Command Words) {
  erase_if(Words, [](StringRef Word) {
    return Word.starts_with("--embedded-fatbin");
  });
  for (StringRef Word : Words) {
    if (Word.consume_front("--create="))
      R.Product = Word;
    if (Word.contains("kind=nvvm"))
      return createStringError("clang cannot write code for nvcc's LTO");
    for (DeviceStep &Step : R.DeviceSteps)
      Step.Travels |= Word.ends_with("file=" + Step.PTX);
  }
  R.Packer = std::move(Words);
  return resolve(R.Packer.front());
}

Error RecipeReader::resolve(std::string &Program) const {
  ErrorOr<std::string> Path = sys::findProgramByName(Program, SearchPath);
  if (!Path)
    return createStringError("cannot find " + Program);
  Program = *Path;
  return Error::success();
}

Error RecipeReader::read(StringRef Line) {
  if (auto [Name, Value] = Line.split('='); !Name.contains(' ')) {
    readVariable(Name, Value);
    return Error::success();
  }
  Command Words = splitWords(Line);
  StringRef Program = sys::path::filename(Words.front());
  if (Program == "cicc") {
    readCompiler(Words);
  } else if (Program == "fatbinary") {
    return readPacker(std::move(Words));
  } else if (Program == "ptxas" && !R.DeviceSteps.empty()) {
    // Without an output it only checks the PTX, which nvcc does too.
    DeviceStep &Step = R.DeviceSteps.back();
    if (StringRef Cubin = valueAfter(Words, "-o"); !Cubin.empty()) {
      R.Product = Cubin;
      Step.Travels |= !is_contained(Words, "-arch=" + Step.Architecture);
    }
    return resolve(Step.Assemblers.emplace_back(std::move(Words)).front());
  } else if (is_contained(Words, "-E")) {
    (Line.contains("-D__CUDA_ARCH__=") ? DeviceMacros : R.HostMacros) =
        macrosOf(Words);
    R.HostCompiler = Words.front();
    return resolve(R.HostCompiler);
  }
  return Error::success();
}

Expected<Recipe> Recipe::ask(StringRef Nvcc, const CommandLine &Args,
                             Workspace &Work) {
  Expected<Outcome> Steps =
      Work.capture(dryRun(Nvcc, Args, Work.folder(), Work.pathOf("product")));
  if (!Steps)
    return Steps.takeError();
  Recipe R;
  RecipeReader Reader(R);
  for (StringRef Line : split(Steps->Output, '\n'))
    if (Line.consume_front("#$ "))
      if (Error E = Reader.read(Line))
        return E;
  if (Steps->Status || R.DeviceSteps.empty() || R.Toolkit.empty())
    return createStringError("nvcc's dry run does not show its steps");
  R.DeviceSteps.front().Travels |= Args.hasArg(OPT_ptx);
  return R;
}
