//===- gpuopt-replay.cpp - Run exported cases on a GPU --------------------===//
//
// Needs only the NVIDIA driver at run time, and no CUDA toolkit to build.
//
//===----------------------------------------------------------------------===//

#include "Case/Export.h"
#include "Replay/Library.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"
#include <deque>
#include <map>
#include <set>

using namespace llvm;
using namespace gpuopt::test;

static cl::OptionCategory Category("gpuopt-replay options");
static cl::opt<std::string>
    Folder(cl::Positional, cl::Required,
           cl::desc("<folder from gpuopt-fuzz -export>"), cl::cat(Category));
static cl::opt<unsigned>
    Sample("sample", cl::desc("Run only this many cases, evenly spread"),
           cl::cat(Category));
static cl::opt<std::string>
    OnlyKernel("kernel", cl::desc("Run only the cases of this kernel"),
               cl::cat(Category));
static cl::opt<bool> Tight("tight",
                           cl::desc("End each allocation where its buffer "
                                    "does, and let variants be missed"),
                           cl::cat(Category));

namespace {

struct Case {
  std::string Module;
  std::set<std::string> LegalPlans;
  Launch L;
};

/// A case while its module is replayed.
struct LoadedCase {
  explicit LoadedCase(const Case &C) : C(C), Buffers(C.L, Tight) {}

  const Case &C;
  DeviceBuffers Buffers;
  /// What the plain build leaves in the buffers.
  std::vector<Bytes> Wanted;
};

class Replayer {
public:
  void replayModule(ArrayRef<Case> Cases);
  /// Prints the counts and returns whether every case passed.
  bool finish() const;

private:
  void check(const Library &Code, const LoadedCase &Loaded,
             const std::string &Plan);
  void report(const Case &C, const Twine &Problem);

  struct Tally {
    unsigned Listed = 0, Ran = 0;
  };
  unsigned Run = 0, Failed = 0;
  /// Both by plan.
  std::map<std::string, unsigned> Chosen;
  std::map<std::string, Tally> Forced;
};

} // namespace

/// Launches the case and returns the plan that ran. From here on, a fatal error
/// names the case and \p Build.
static std::string start(const Library &Code, const LoadedCase &Loaded,
                         const Twine &Build) {
  std::string Banner;
  raw_string_ostream(Banner)
      << "gpuopt-replay: error: in " << Loaded.C.Module << ".cu, " << Build
      << ": " << Loaded.C.L << "\n  ";
  ExitOnErr.setBanner(Banner);
  Loaded.Buffers.reset();
  return Code.launch(Loaded.C.L, Loaded.Buffers.addresses());
}

void Replayer::report(const Case &C, const Twine &Problem) {
  ++Failed;
  outs() << "FAILED: " << C.L.Kernel << " in " << C.Module << ".cu: " << Problem
         << "\n  " << C.L << '\n';
}

void Replayer::check(const Library &Code, const LoadedCase &Loaded,
                     const std::string &Plan) {
  std::string Ran = start(Code, Loaded, "GPUOPT_VARIANTS=" + Plan);
  if (Plan.empty()) {
    ++Chosen[Ran];
  } else {
    ++Forced[Plan].Listed;
    Forced[Plan].Ran += Ran == Plan;
    if (Ran != Plan && !Tight)
      report(Loaded.C, Ran + " ran in place of " + Plan);
  }
  std::vector<Bytes> Results = Loaded.Buffers.read();
  for (auto [B, Wanted, Actual] :
       zip_equal(Loaded.C.L.Buffers, Loaded.Wanted, Results))
    if (Error E =
            compareElements(B.Name, *B.Type, Wanted, Actual, /*Tolerance=*/0))
      return report(Loaded.C, Ran + ": " + toString(std::move(E)));
}

void Replayer::replayModule(ArrayRef<Case> Cases) {
  std::string Stem = Folder + "/" + Cases.front().Module;
  std::deque<LoadedCase> All;
  std::set<std::string> Plans = {""};
  {
    Library Plain(buildFile(Stem, Before, "so"), "");
    for (const Case &C : Cases) {
      LoadedCase &Loaded = All.emplace_back(C);
      start(Plain, Loaded, "without the plugin");
      Loaded.Wanted = Loaded.Buffers.read();
      Plans.insert(C.LegalPlans.begin(), C.LegalPlans.end());
    }
  }
  for (const std::string &Plan : Plans) {
    Library Optimised(buildFile(Stem, After, "so"), Plan);
    for (const LoadedCase &Loaded : All)
      if (Plan.empty() || Loaded.C.LegalPlans.count(Plan))
        check(Optimised, Loaded, Plan);
  }
  Run += Cases.size();
  outs().flush();
}

bool Replayer::finish() const {
  outs() << "cases: " << Run << '\n';
  for (const auto &[Plan, Count] : Chosen)
    outs() << "chose " << Plan << ": " << Count << '\n';
  for (const auto &[Plan, Count] : Forced)
    outs() << "variant " << Plan << ": " << Count.Ran << " of " << Count.Listed
           << '\n';
  outs() << "failures: " << Failed << '\n';
  return !Failed;
}

static std::vector<Case> readCases() {
  std::string Path = Folder + "/" + IndexFile.str();
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    ExitOnErr(createFileError(Path, File.getError()));
  SmallVector<StringRef> Lines;
  (*File)->getBuffer().split(Lines, '\n', -1, /*KeepEmpty=*/false);
  std::vector<Case> Cases;
  for (StringRef Line : Lines) {
    auto [Module, Rest] = Line.split(' ');
    auto [List, Text] = Rest.split(' ');
    std::set<std::string> Plans;
    if (List != NoPlans)
      for (StringRef Plan : split(List, ','))
        Plans.insert(Plan.str());
    for (Launch &L : ExitOnErr(parseLaunches(Text)))
      if (OnlyKernel.empty() || L.Kernel == OnlyKernel)
        Cases.push_back({Module.str(), Plans, std::move(L)});
  }
  if (Cases.empty())
    ExitOnErr(createStringError("no cases to run"));
  return Cases;
}

static std::vector<Case> takeSample(std::vector<Case> Cases) {
  if (Sample == 0 || Sample >= Cases.size())
    return Cases;
  std::vector<Case> Taken(Sample);
  for (auto [Number, C] : enumerate(Taken))
    C = std::move(Cases[Number * Cases.size() / Sample]);
  return Taken;
}

int main(int Argc, char **Argv) {
  cl::HideUnrelatedOptions(Category);
  cl::ParseCommandLineOptions(
      Argc, Argv, "Compares two builds of generated kernels on a GPU\n");
  std::vector<Case> Cases = takeSample(readCases());
  startCuda(Folder + "/" + RuntimeFile.str());
  Replayer R;
  for (ArrayRef<Case> Left = Cases; !Left.empty();) {
    ArrayRef<Case> Module = Left.take_while(
        [&](const Case &C) { return C.Module == Left.front().Module; });
    R.replayModule(Module);
    Left = Left.drop_front(Module.size());
  }
  return R.finish() ? 0 : 1;
}
