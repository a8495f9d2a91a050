//===- ProfilerTest.cpp - Profiles, from the runtime to the planner -------===//

#include "gpuopt/Runtime/Profiler.h"
#include "Launching.h"
#include "gpuopt/Plan/Profile.h"
#include "gpuopt/Runtime/ProfileFile.h"
#include "llvm/Support/FileSystem.h"
#include <csignal>
#include <fstream>
#include <regex>
#include <sys/wait.h>

using namespace gpuopt;
using namespace gpuopt::test;

namespace {
struct Profiling : Launching {
  Profiling() {
    GpuoptProfiler = launchTimed;
    Kernel.Name = Stub;
    Kernel.Source = "1f";
    Kernel.Architecture = "sm_90";
    Variants.clear();
    Rules.clear();
    variant("any.proved", GridChange::None, {Condition::Blocks, 2}).Proved =
        true;
    variant("plain.merge-x4", GridChange::MergeBlocks, {Condition::Blocks, 2});
    Header.ProfileKey = Strings.size();
    Strings += Kernel.asJSONMembers() + '\0';
    restart();
    Mock.ArgumentCount = 2;
    Mock.Milliseconds = {
        {"kernel", 3}, {"any.proved", 2}, {"plain.merge-x4", 1}};
    EXPECT_FALSE(
        llvm::sys::fs::createUniqueDirectory("gpuopt-profile", Folder));
    Path = (Folder + "/profile.json").str();
  }
  ~Profiling() override {
    EXPECT_FALSE(llvm::sys::fs::remove_directories(Folder));
  }

  /// Starts a program that makes this many launches, and then exits or is killed.
  pid_t start(unsigned Launches, bool Killed = false) {
    if (pid_t Child = fork())
      return Child;
    setenv("GPUOPT_PROFILE_FILE", Path.c_str(), 1);
    while (Launches--)
      launch();
    if (Killed)
      raise(SIGKILL);
    std::exit(HasFailure());
  }

  static int finish(pid_t Child) {
    int Status = -1;
    waitpid(Child, &Status, 0);
    return Status;
  }

  std::string text() const { return readFile(Path.c_str()).get(); }

  std::string winner() const {
    Expected<Profile> Read = Profile::read(Path);
    if (!Read)
      return toString(Read.takeError());
    std::optional<VariantPlan> Plan =
        cantFail(Read->rulesFor(Kernel)).at(0).Winner;
    return Plan ? Plan->name() : "original";
  }

  KernelIdentity Kernel;
  llvm::SmallString<64> Folder;
  std::string Path;
};
} // namespace

TEST_F(Profiling, FindsTheFastestPlan) {
  EXPECT_EQ(finish(start(40)), 0);
  EXPECT_EQ(winner(), "plain.merge-x4");
  std::regex Varying(R"("process": \d+, "started": \d+)");
  EXPECT_EQ(std::regex_replace(text(), Varying, "..."),
            R"({"version": 1, "measurements": [
  {"kernel": "kernel", "source": "1f", "architecture": "sm_90",
   "grid": [10, 1, 1], "block": [256, 1, 1],
   ..., "reads": [[3000, 3999]], "writes": [[1000, 1999]],
   "model": "any.proved", "plans": {
    "any.proved": {"launches": 9, "nanoseconds": 2000000},
    "plain.merge-x4": {"launches": 9, "nanoseconds": 1000000},
    "original": {"launches": 9, "nanoseconds": 3000000}}}
]}
)");
}

TEST_F(Profiling, GivesNoTurnToAnIllegalPlan) {
  In = Out;
  Mock.Milliseconds["kernel"] = 0.5;
  EXPECT_EQ(finish(start(6)), 0);
  EXPECT_EQ(StringRef(text()).count("any.proved"), 0U);
  EXPECT_EQ(winner(), "original");
}

TEST_F(Profiling, GoesOnWhereTheLastRunStopped) {
  EXPECT_EQ(finish(start(1)), 0);
  EXPECT_EQ(winner(), "any.proved");
  EXPECT_EQ(finish(start(1)), 0);
  EXPECT_EQ(winner(), "plain.merge-x4");
  EXPECT_EQ(finish(start(1)), 0);
  EXPECT_EQ(StringRef(text()).count("original"), 1U);
}

TEST_F(Profiling, KeepsEveryConcurrentRun) {
  std::vector<pid_t> Runs(12);
  for (pid_t &Run : Runs)
    Run = start(3);
  for (pid_t Run : Runs)
    EXPECT_EQ(finish(Run), 0);
  EXPECT_EQ(StringRef(text()).count("\"kernel\":"), Runs.size());
  EXPECT_EQ(winner(), "plain.merge-x4");
}

TEST_F(Profiling, SurvivesAKilledRun) {
  finish(start(3));
  std::string Before = text();
  EXPECT_NE(finish(start(3, /*Killed=*/true)), 0);
  EXPECT_EQ(text(), Before);
}

TEST_F(Profiling, AddsToAFileThatAnEditorSaved) {
  std::ofstream(Path)
      << "\xEF\xBB\xBF{\r\n \"measurements\" : [ ],\r\n \"version\" : 1\r\n}";
  EXPECT_EQ(finish(start(3)), 0);
  EXPECT_EQ(winner(), "plain.merge-x4");
}

TEST_F(Profiling, LeavesAnotherFileAlone) {
  constexpr char Later[] = R"({"version": 2, "measurements": []})";
  std::ofstream(Path) << Later;
  pid_t Run = start(3);
  EXPECT_EQ(finish(Run), 0);
  EXPECT_EQ(text(), Later);
  Path += "." + std::to_string(Run);
  EXPECT_EQ(winner(), "plain.merge-x4");
}
