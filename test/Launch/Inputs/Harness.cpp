//===- Harness.cpp - Checks of launches on a GPU --------------------------===//
//
// Runs the checks that are linked in, then loads, runs and unloads each library
// on the command line. stderr must be the file that LAUNCH_LOG names.
//
//===----------------------------------------------------------------------===//

#include "Harness.h"
#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <fstream>
#include <numeric>
#include <utility>

static std::atomic<unsigned> Failures;

static auto &pendingChecks() {
  static std::vector<std::pair<const char *, void (*)()>> Checks;
  return Checks;
}

Check::Check(const char *Name, void (*Body)()) {
  pendingChecks().emplace_back(Name, Body);
}

void expect(bool Holds, const std::string &What, int Line) {
  if (Holds)
    return;
  ++Failures;
  std::printf("  line %d: expected %s\n", Line, What.c_str());
}

void expectSuccess(cudaError_t Status, const char *Call, int Line) {
  expect(!Status,
         std::string(Call) + " to succeed: " + cudaGetErrorName(Status), Line);
}

std::vector<std::string> takeLog() {
  static const char *Path = std::getenv("LAUNCH_LOG");
  static std::ifstream Log(Path ? Path : "");
  EXPECT(Log.is_open());
  Log.clear();
  std::vector<std::string> Plans;
  for (std::string Line; std::getline(Log, Line);)
    if (Line.rfind("gpuopt: ", 0) == 0) {
      Line.erase(Line.rfind(" <<<"));
      Plans.push_back(Line.substr(Line.rfind(' ') + 1));
    }
  return Plans;
}

void expectLog(const char *Plan, size_t Times, int Line) {
  std::vector<std::string> Plans = takeLog();
  std::string Message =
      std::to_string(Times) + " of '" + Plan + "' in the log, which has:";
  for (const std::string &Logged : Plans)
    Message += " " + Logged;
  expect(Plans == std::vector<std::string>(Times, Plan), Message, Line);
}

static std::vector<int> initialCells() {
  std::vector<int> Values(Cells);
  std::iota(Values.begin(), Values.end(), 1);
  return Values;
}

Problem::Problem(int *In, int *Out) : In(In), Out(Out) {
  SUCCEEDS(cudaMemset(Out, 0, Columns * sizeof(int)));
  SUCCEEDS(cudaMemcpy(In, initialCells().data(), Cells * sizeof(int),
                      cudaMemcpyDefault));
  SUCCEEDS(cudaDeviceSynchronize());
}

bool Problem::matches(int Bias, int Runs) const {
  std::vector<int> Input = initialCells(), Apart(Columns), Found(Columns);
  bool Overlaps = !std::less()(Out, In) && std::less()(Out, In + Cells);
  int *Wanted = Overlaps ? &Input[Out - In] : Apart.data();
  while (Runs--)
    for (int Cell = 0; Cell != Cells; ++Cell)
      Wanted[Cell % Columns] += Input[Cell] + Bias;
  SUCCEEDS(
      cudaMemcpy(Found.data(), Out, Columns * sizeof(int), cudaMemcpyDefault));
  return std::equal(Found.begin(), Found.end(), Wanted);
}

void Problem::expectSolved(int Bias, int Runs, int Line) {
  expectSuccess(cudaGetLastError(), "the launch", Line);
  expectSuccess(cudaDeviceSynchronize(), "the kernel", Line);
  expect(matches(Bias, Runs), "the host's results", Line);
}

static void runPendingChecks() {
  for (auto [Name, Body] : std::exchange(pendingChecks(), {})) {
    unsigned Before = Failures;
    Body();
    SUCCEEDS(cudaGetLastError());
    takeLog();
    std::printf("%s: %s\n", Failures == Before ? "ok" : "FAILED", Name);
    std::fflush(stdout);
  }
}

int main(int Count, char **Arguments) {
  int Devices = 0;
  SUCCEEDS(cudaGetDeviceCount(&Devices));
  if (!Devices)
    return EXIT_FAILURE;
  runPendingChecks();
  for (int I = 1; I != Count; ++I) {
    void *Library = dlopen(Arguments[I], RTLD_NOW);
    EXPECT(Library && !pendingChecks().empty());
    runPendingChecks();
    EXPECT(Library && !dlclose(Library));
  }
  return Failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
