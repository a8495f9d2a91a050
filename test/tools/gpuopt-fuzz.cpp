//===- gpuopt-fuzz.cpp - Check gpuopt on generated kernels ----------------===//

#include "Executor/Executor.h"
#include "Generator/Exporter.h"
#include "Generator/Inputs.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"

using namespace llvm;
using namespace gpuopt::test;

static cl::OptionCategory Category("gpuopt-fuzz options");
static cl::opt<uint64_t> FirstSeed("seed", cl::init(1),
                                   cl::desc("The first kernel's seed"),
                                   cl::cat(Category));
static cl::opt<unsigned> Cases("cases", cl::init(400),
                               cl::desc("How many launches to try"),
                               cl::cat(Category));
static cl::opt<unsigned>
    CasesPerKernel("inputs", cl::init(8),
                   cl::desc("How many launches a kernel gets"),
                   cl::cat(Category));
static cl::opt<std::string> Plugin("plugin", cl::init(GPUOPT_PLUGIN),
                                   cl::desc("The plugin, or empty for none"),
                                   cl::cat(Category));
static cl::list<std::string> BothFlags("flags",
                                       cl::desc("Clang flags for both builds"),
                                       cl::cat(Category));
static cl::list<std::string>
    BeforeFlags("before", cl::desc("Clang flags for the plain build"),
                cl::cat(Category));
static cl::list<std::string>
    AfterFlags("after", cl::desc("Clang flags for the plugin's build"),
               cl::cat(Category));
static cl::opt<std::string> ExportFolder(
    "export", cl::desc("Write the cases that pass to this folder, for a GPU"),
    cl::cat(Category));
static cl::opt<bool>
    Grids("grids", cl::desc("Generate kernels and launches that suit variants"),
          cl::cat(Category));
static cl::opt<bool> NoContraction("no-contraction",
                                   cl::desc("Fuse no multiply into an add"),
                                   cl::cat(Category));
static cl::opt<bool> Verbose("v", cl::desc("Print every kernel and launch"),
                             cl::cat(Category));

static ExitOnError ExitOnErr("gpuopt-fuzz: error: ", 2);

/// Enough to hide clang's start-up time.
static constexpr unsigned KernelsPerModule = 25;

namespace {

struct Subject {
  uint64_t Seed;
  Kernel K;
  unsigned Cases;
};

/// A module of kernels, ready to run.
struct Builds {
  Reference Ref;
  Executor Exec{{/*Contract=*/!NoContraction}};
};

class Fuzzer {
public:
  Fuzzer();
  void checkModule(ArrayRef<Subject> Subjects);
  /// Prints the counts and returns whether every case passed.
  bool finish();

private:
  Error compile(ArrayRef<Subject> Subjects, Builds &Module);
  void checkKernel(const Subject &S, Builds &Module, StringRef ModuleName);
  void report(const Subject &S, Error Problem, const Launch *L);

  Toolchain Tools;
  /// Kept if it holds a reproducer.
  SmallString<64> Scratch;
  std::optional<Exporter> Export;
  unsigned Kernels = 0, Transformed = 0, Run = 0, Skipped = 0, Failed = 0;
  std::map<std::string, unsigned> Paths, Variants;
};

} // namespace

static void check(std::error_code Failure, const Twine &Path) {
  if (Failure)
    ExitOnErr(createFileError(Path, Failure));
}

/// Writes the source of a module and returns \p Stem.
static std::string writeModule(const Twine &Stem, ArrayRef<Subject> Subjects) {
  std::string Source = commonDeclarations();
  for (const Subject &S : Subjects)
    Source += "\n" + S.K.Source;

  ExitOnErr(writeFile(Stem + ".cu", Source));
  return Stem.str();
}

Fuzzer::Fuzzer() {
  auto AddFlags = [&](Build Which, ArrayRef<std::string> Options) {
    SmallVector<StringRef> Words;
    for (StringRef Option : Options)
      SplitString(Option, Words);
    Tools.Flags[Which].insert(Tools.Flags[Which].end(), Words.begin(),
                              Words.end());
  };
  if (!Plugin.empty())
    for (const char *Load : {"-fpass-plugin=", "-fplugin="})
      Tools.Flags[After].push_back(Load + Plugin);
  AddFlags(Before, BothFlags);
  AddFlags(Before, BeforeFlags);
  AddFlags(After, BothFlags);
  AddFlags(After, AfterFlags);

  check(sys::fs::createUniqueDirectory("gpuopt-fuzz", Scratch),
        "temporary folder");
  if (!ExportFolder.empty())
    Export = ExitOnErr(Exporter::create(ExportFolder));
}

void Fuzzer::report(const Subject &S, Error Problem, const Launch *L) {
  ++Failed;
  std::string Stem = writeModule(Scratch + "/" + S.K.Name, S);
  outs() << "FAILED: -seed=" << S.Seed << " -cases=" << S.Cases << ": "
         << toString(std::move(Problem)) << "\n"
         << S.K.Source;
  for (Build Which : {Before, After})
    outs() << quote(Tools.irCommand(Stem, Which)) << '\n';
  if (L)
    outs() << "gpuopt-exec " << buildFile(Stem, Before, "ll") << ' '
           << buildFile(Stem, After, "ll") << " '" << *L << "'\n";
  (outs() << '\n').flush();
}

void Fuzzer::checkKernel(const Subject &S, Builds &Module,
                         StringRef ModuleName) {
  raw_ostream &Log = Verbose ? outs() : nulls();
  Log << S.K.Source;
  Random Rng(~S.Seed);
  bool AnyPath = false;
  for (unsigned Case = 0; Case < S.Cases; ++Case) {
    Expected<Launch> L = chooseLaunch(S.K, Rng, Module.Ref);
    if (!L) {
      ++Skipped;
      Log << "skipped: " << toString(L.takeError()) << '\n';
      continue;
    }
    ++Run;
    Log << *L << '\n';
    Expected<Comparison> Result = Module.Exec.compare(*L);
    if (!Result) {
      report(S, Result.takeError(), &*L);
      break;
    }
    for (const std::string &Path : Result->Paths)
      ++Paths[Path];
    for (const auto &[Plan, Entered] : Result->Variants) {
      ++Variants[Plan];
      for (const std::string &Path : Entered)
        ++Variants[(Twine(Plan) + " ran " + Path).str()];
    }
    AnyPath |= !Result->Paths.empty();
    if (Export)
      Export->addCase(
          ModuleName, *L,
          to_vector_of<StringRef>(make_first_range(Result->Variants)));
  }
  ++Kernels;
  Transformed += AnyPath;
}

Error Fuzzer::compile(ArrayRef<Subject> Subjects, Builds &Module) {
  // Each module overwrites the last one's files.
  std::string Stem = writeModule(Scratch + "/module", Subjects);
  std::string Unoptimised = Stem + ".bc";
  if (Error E = Toolchain::emitReference(Stem, Unoptimised))
    return E;
  if (Error E = Program::load(Unoptimised, Module.Ref.Mem, /*Contract=*/true)
                    .moveInto(Module.Ref.Code))
    return E;
  if (Error E = Tools.emitBitcode(Stem))
    return E;
  if (Error E = Module.Exec.load(buildFile(Stem, Before, "bc"),
                                 buildFile(Stem, After, "bc")))
    return E;
  if (!Export)
    return Error::success();
  SmallVector<StringRef> Names;
  for (const Subject &S : Subjects)
    Names.push_back(S.K.Name);
  return Export->addModule(Tools, Stem, Names);
}

void Fuzzer::checkModule(ArrayRef<Subject> Subjects) {
  Builds Module;
  Error Problem = compile(Subjects, Module);
  if (!Problem) {
    for (const Subject &S : Subjects)
      checkKernel(S, Module, Subjects.front().K.Name);
    return;
  }
  if (Subjects.size() == 1)
    return report(Subjects.front(), std::move(Problem), nullptr);

  // Find the kernels that do not compile.
  unsigned FailedEarlier = Failed;
  checkModule(Subjects.take_front(Subjects.size() / 2));
  checkModule(Subjects.drop_front(Subjects.size() / 2));
  if (Failed == FailedEarlier) {
    ++Failed;
    outs() << "FAILED: only with all " << Subjects.size()
           << " kernels from -seed=" << Subjects.front().Seed
           << " in one module: " << Problem << '\n';
  }
  consumeError(std::move(Problem));
}

bool Fuzzer::finish() {
  outs() << "kernels: " << Kernels << "\ntransformed: " << Transformed
         << "\ncases: " << Run << "\nskipped: " << Skipped << '\n';
  for (const auto &[Path, Count] : Paths)
    outs() << "ran " << Path << ": " << Count << '\n';
  for (const auto &[Plan, Count] : Variants)
    outs() << "variant " << Plan << ": " << Count << '\n';
  outs() << "failures: " << Failed << '\n';
  if (Export)
    ExitOnErr(Export->finish());
  if (!Failed)
    check(sys::fs::remove_directories(Scratch), Scratch);
  return !Failed;
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  cl::HideUnrelatedOptions(Category);
  cl::ParseCommandLineOptions(
      Argc, Argv, "Compares generated kernels with and without gpuopt\n");
  if (CasesPerKernel == 0)
    ExitOnErr(createStringError("-inputs must be positive"));

  Fuzzer F;
  std::vector<Subject> Subjects;
  uint64_t Seed = FirstSeed;
  for (unsigned Left = Cases; Left > 0; ++Seed) {
    Subjects.push_back({Seed, generateKernel(Seed, Grids),
                        std::min<unsigned>(Left, CasesPerKernel)});
    Left -= Subjects.back().Cases;
    if (Left == 0 || Subjects.size() == KernelsPerModule)
      F.checkModule(std::exchange(Subjects, {}));
  }
  return F.finish() ? 0 : 1;
}
