// Measures builds of the kernels in one process, and leaves the judging to
// run.py. Prints a line of JSON for each case.
//
//   harness --list LIBRARY
//   harness --train REPETITIONS LIBRARY CASE...
//   harness REPETITIONS (--timed LIBRARY | --checked LIBRARY |
//                        --energy SECONDS | CASE)...

#include "harness/EnergyMeter.h"
#include "harness/Overlaps.h"
#include "harness/Stopwatch.h"

#include <dlfcn.h>
#include <filesystem>
#include <iomanip>
#include <iostream>
#include <sstream>

using namespace gpuopt::bench;

namespace {
enum ExitCode { Success = 0, CannotRun = 2, CaseFailed = 3 };

struct Case {
  const Benchmark *Kernel;
  const Problem *Size;
};

struct Build {
  std::string Name;
  /// Whether it also runs with overlapping pointers and the largest blocks.
  bool Checked;
  /// By "kernel/problem".
  std::map<std::string, Case> Cases;
};

struct Instruments {
  Stopwatch Watch;
  std::optional<EnergyMeter> Meter;
};
} // namespace

static Build load(const std::filesystem::path &Library, bool Checked) {
  void *Handle = dlopen(Library.c_str(), RTLD_NOW | RTLD_LOCAL);
  void *Symbol = Handle ? dlsym(Handle, "gpuoptBenchmarks") : nullptr;
  if (!Symbol)
    throw std::runtime_error(dlerror());
  Build Result{Library.stem(), Checked, {}};
  for (const Benchmark &B :
       *reinterpret_cast<decltype(&gpuoptBenchmarks)>(Symbol)())
    for (const Problem &Size : B.Problems)
      Result.Cases[std::string(B.Name) + "/" + Size.Name] = {&B, &Size};
  return Result;
}

static std::string deviceName() {
  cudaDeviceProp Properties;
  if (cudaError_t Status = cudaGetDeviceProperties(&Properties, 0))
    throw std::runtime_error(
        std::string("the benchmarks need an NVIDIA GPU, and none is usable: ") +
        cudaGetErrorString(Status));
  return Properties.name;
}

static Outcomes runChecks(Experiment &Data, const Case &C) {
  Outcomes Results;
  // Overlaps run at sizes of their own, so other problems would repeat them.
  if (C.Size == &C.Kernel->Problems.front() || C.Size->Conflicts)
    Results = runWithOverlaps(*C.Kernel, *C.Size);
  Results["1024 threads"] = Data.outcome(*C.Kernel, Blocks::Largest);
  return Results;
}

static void print(const std::variant<Energy, NvmlError> &Result,
                  std::ostream &Json) {
  if (const auto *Used = std::get_if<Energy>(&Result))
    Json << R"({"joules": )" << Used->JoulesPerRun << R"(, "watts": )"
         << Used->MeanWatts << '}';
  else
    Json << std::quoted(std::get<NvmlError>(Result).what());
}

static void measure(Experiment &Data, const Case &C, bool Checked,
                    Instruments &Tools, std::ostream &Json) {
  std::string Hash = Data.outcome(*C.Kernel, Blocks::Usual); // Also warms up.
  Timing Time = Tools.Watch.measure(Data, *C.Kernel);
  cudaFuncAttributes Attributes = Data.attributes();
  Json << R"({"microseconds": )" << Time.MedianMicroseconds << R"(, "noise": )"
       << Time.NoiseMicroseconds << R"(, "registers": )" << Attributes.numRegs
       << R"(, "local_bytes": )" << Attributes.localSizeBytes
       << R"(, "energy": )";
  Seconds OneRun(Time.MedianMicroseconds / 1e6);
  if (Tools.Meter)
    print(Tools.Meter->measure(Data, *C.Kernel, OneRun), Json);
  else
    Json << "null";
  Json << R"(, "outcomes": {"output": )" << std::quoted(Hash);
  if (Checked)
    for (const auto &[Run, Outcome] : runChecks(Data, C))
      Json << ", " << std::quoted(Run) << ": " << std::quoted(Outcome);
  Json << "}}";
}

static bool runCase(const std::string &Name, const std::vector<Build> &Builds,
                    Instruments &Tools, const std::string &Device) {
  const Case &First = Builds.at(0).Cases.at(Name);
  Experiment Data(*First.Size);
  std::ostringstream Json;
  for (const Build &B : Builds) {
    Json << (&B == &Builds.front() ? "" : ", ") << std::quoted(B.Name) << ": ";
    try {
      measure(Data, B.Cases.at(Name), B.Checked, Tools, Json);
    } catch (const std::exception &Error) {
      std::cerr << Name << ", " << B.Name << ": " << Error.what() << '\n';
      return false;
    }
  }
  std::cout << R"({"case": )" << std::quoted(Name) << R"(, "device": )"
            << std::quoted(Device) << R"(, "tuned": )" << std::boolalpha
            << ((First.Kernel->Traits & Tuned) != 0) << R"(, "builds": {)"
            << Json.str() << "}}\n"
            << std::flush;
  return true;
}

/// Only launches: a build that records a profile does its own timing.
static ExitCode train(const Build &B, const std::vector<std::string> &Cases,
                      int Repetitions) {
  std::string Device = deviceName();
  CacheFlusher Cache;
  for (const std::string &Name : Cases) {
    try {
      const Case &C = B.Cases.at(Name);
      Experiment Data(*C.Size);
      for (int I = 0; I < Repetitions; ++I) {
        Data.reset();
        Cache.flush();
        check(Data.launch(*C.Kernel, Blocks::Usual));
      }
      check(cudaDeviceSynchronize());
    } catch (const std::exception &Error) {
      std::cerr << Name << ", " << B.Name << ": " << Error.what() << '\n';
      return CaseFailed;
    }
  }
  std::cout << "Launched " << Cases.size() << " case(s) of " << B.Name << ' '
            << Repetitions << " times each on " << Device << ".\n";
  return Success;
}

static ExitCode run(const std::vector<std::string> &Arguments) {
  if (Arguments.size() < 2)
    throw std::runtime_error("start the benchmarks with run.py");
  if (Arguments[0] == "--list") {
    for (const auto &[Name, C] : load(Arguments[1], false).Cases)
      std::cout << Name << '\n';
    return Success;
  }
  if (Arguments[0] == "--train") {
    Build Trained = load(Arguments.at(2), false);
    return train(Trained, {Arguments.begin() + 3, Arguments.end()},
                 std::stoi(Arguments[1]));
  }

  std::optional<EnergyMeter> Meter;
  std::vector<Build> Builds;
  std::vector<std::string> Cases;
  for (size_t I = 1; I < Arguments.size(); ++I) {
    bool Checked = Arguments[I] == "--checked";
    if (Checked || Arguments[I] == "--timed")
      Builds.push_back(load(Arguments.at(++I), Checked));
    else if (Arguments[I] == "--energy")
      Meter.emplace(Seconds(std::stod(Arguments.at(++I))));
    else
      Cases.push_back(Arguments[I]);
  }
  std::string Device = deviceName();
  Instruments Tools{Stopwatch(std::stoi(Arguments[0])), std::move(Meter)};
  // A fault leaves the process unable to use the GPU, so there is no going on.
  for (const std::string &Name : Cases)
    if (!runCase(Name, Builds, Tools, Device))
      return CaseFailed;
  return Success;
}

int main(int Argc, char **Argv) {
  try {
    return run({Argv + 1, Argv + Argc});
  } catch (const std::exception &Error) {
    std::cerr << "error: " << Error.what() << '\n';
    return CannotRun;
  }
}
