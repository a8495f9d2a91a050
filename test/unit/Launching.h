//===- Launching.h - A kernel with two variants, in the mock ----*- C++ -*-===//

#ifndef GPUOPT_TEST_UNIT_LAUNCHING_H
#define GPUOPT_TEST_UNIT_LAUNCHING_H

#include "DescriptorBuilder.h"
#include "MockDriver.h"
#include "gpuopt/Runtime/Launch.h"
#include "gtest/gtest.h"
#include <cstdlib>

namespace gpuopt::test {
using namespace runtime;

using Names = std::vector<std::string>;

constexpr char Stub[] = "kernel";
inline const Shape Large = linear(10, 256), Small = linear(1, 32);
constexpr char AsProved[] = "proved <<<10, 256>>>",
               AsMerged[] = "merged <<<3, 256>>>",
               AsOriginal[] = "kernel <<<10, 256>>>";

inline int launchOriginal(const void *Kernel, Dim3 Grid, Dim3 Block, void **,
                          size_t SharedBytes, Handle Stream) {
  Mock.Launches.push_back(
      {&Mock.load(Mock.function(static_cast<const char *>(Kernel))),
       {Grid, Block},
       static_cast<unsigned>(SharedBytes),
       Stream,
       {}});
  return Mock.Failing.count("cudaLaunchKernel") ? MockDriver::Failure : 0;
}

/// The kernel writes anywhere through one argument, and reads through another.
struct Launching : testing::Test, DescriptorBuilder {
  Launching() {
    GpuoptProfiler = nullptr;
    Regions = {{parameter(0), UnknownFormula, true},
               {parameter(1), UnknownFormula, false}};
    variant("proved", GridChange::None, {Condition::Blocks, 2}).Proved = true;
    variant("merged", GridChange::MergeBlocks, {Condition::Blocks, 2});
    restart();
  }

  ~Launching() override { EXPECT_EQ(Mock.Rejected, Names()); }

  /// The runtime keeps what it knows of a context, so this takes a new one.
  void restart() {
    static ContextId Contexts;
    EXPECT_EQ(Mock.Rejected, Names());
    Known = nullptr;
    Mock = {};
    Mock.Context = Contexts += 10;
    Mock.ArgumentCount = 4;
    Mock.Allocations = {{1000, 1999}, {3000, 3999}};
    Mock.Symbols = {Stub, descriptorName()};
    for (const descriptor::Variant &V : Variants)
      Mock.Symbols.emplace_back(&Strings[V.Plan]);
  }

  std::string descriptorName() const {
    std::vector<char> Bytes = bytes();
    return descriptor::encodeName(Stub, {Bytes.data(), Bytes.size()});
  }

  /// Describes the one launch that reaches CUDA.
  std::string launch(const Shape &Launch = Large, size_t SharedBytes = 0,
                     Handle Stream = nullptr) {
    Mock.Calls.clear();
    Mock.Loads.clear();
    Mock.Launches.clear();
    void *Arguments[] = {&Out, &In};
    Status = Entry(Stub, Launch.Grid, Launch.Block, Arguments, SharedBytes,
                   Stream, &Known, launchOriginal);
    EXPECT_EQ(Mock.Launches.size(), 1U);
    return describe(Mock.Launches.at(0).Kernel->Name,
                    Mock.Launches.at(0).Shape);
  }

  /// The runtime reads the environment and finds the driver once a process.
  template <typename BodyT>
  void inNewProcess(BodyT Body, const char *Output = "") {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT((Body(), std::exit(HasFailure())), testing::ExitedWithCode(0),
                Output);
  }

  decltype(&gpuoptLaunch) Entry = gpuoptLaunch;
  Slot Known;
  int64_t Out = 1000, In = 3000;
  int Status = -1;
};

} // namespace gpuopt::test

#endif // GPUOPT_TEST_UNIT_LAUNCHING_H
