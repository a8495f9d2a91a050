//===- gpuopt-exec.cpp - Run a kernel before and after gpuopt -------------===//

#include "Executor/Executor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"

using namespace llvm;
using namespace gpuopt::test;

static cl::OptionCategory Category("gpuopt-exec options");
static cl::opt<std::string> BeforePath(cl::Positional, cl::Required,
                                       cl::desc("<original IR>"),
                                       cl::cat(Category));
static cl::opt<std::string> AfterPath(cl::Positional, cl::Required,
                                      cl::desc("<optimised IR>"),
                                      cl::cat(Category));
static cl::list<std::string> Script(cl::Positional, cl::OneOrMore,
                                    cl::desc("<buffers and launches>"),
                                    cl::cat(Category));
static cl::opt<bool> NoContraction("no-contraction",
                                   cl::desc("Fuse no multiply into an add"),
                                   cl::cat(Category));
static cl::opt<double>
    Tolerance("tolerance",
              cl::desc("Accept real numbers that differ by this fraction"),
              cl::cat(Category));
static cl::opt<uint64_t>
    MaxSteps("max-steps", cl::init(ExecutorOptions().MaxSteps),
             cl::desc("Fail after this many loop iterations"),
             cl::cat(Category));

static ExitOnError ExitOnErr("gpuopt-exec: error: ", 2);

static void printRegion(const Memory &Mem, StringRef Name) {
  const Region *R = Mem.find(Name);
  if (!R)
    ExitOnErr(createStringError("there is no buffer or variable " + Name));
  outs() << Name << ':';
  for (uint64_t At = 0; At < R->Size; At += R->Type->Size)
    outs() << ' ' << formatElement(*R->Type, R->Data + At);
  outs() << '\n';
}

static void printVariants(const Comparison &Result) {
  if (Result.Variants.empty())
    return;
  outs() << "variants:";
  for (const auto &[Plan, Paths] : Result.Variants) {
    outs() << ' ' << Plan;
    if (!Paths.empty())
      outs() << '(' << join(Paths, " ") << ')';
  }
  outs() << '\n';
}

static bool compareAndReport(Executor &Exec, const Launch &L) {
  printCall(outs() << "launch: ", L);
  outs() << '\n';
  Expected<Comparison> Result = Exec.compare(L);
  if (!Result) {
    outs() << "results: " << toString(Result.takeError()) << '\n';
    return false;
  }
  outs() << "ran: "
         << (Result->Paths.empty() ? "nothing" : join(Result->Paths, " "))
         << '\n';
  printVariants(*Result);
  outs() << "results: same\n";
  if (!Result->Printed.empty())
    for (StringRef Line : split(StringRef(Result->Printed).rtrim('\n'), '\n'))
      outs() << "printf: " << Line << '\n';
  if (Result->Trapped)
    outs() << "trapped\n";
  for (StringRef Name : L.Printed)
    printRegion(Exec.memory(), Name);
  return true;
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  cl::HideUnrelatedOptions(Category);
  cl::ParseCommandLineOptions(
      Argc, Argv,
      "Runs two versions of a kernel on the CPU and compares them\n");
  std::vector<Launch> Launches = ExitOnErr(parseLaunches(join(Script, " ")));
  Executor Exec({!NoContraction, Tolerance, MaxSteps});
  ExitOnErr(Exec.load(BeforePath, AfterPath));
  bool AllSame = true;
  for (const Launch &L : Launches)
    AllSame &= compareAndReport(Exec, L);
  return AllSame ? 0 : 1;
}
