//===- LaunchTest.cpp - The runtime against a mock of CUDA ----------------===//

#include "Launching.h"
#include "llvm/ADT/STLExtras.h"

using namespace gpuopt;
using namespace gpuopt::runtime;
using namespace gpuopt::test;

TEST_F(Launching, PassesEverythingOnToTheVariant) {
  In = 1500;
  EXPECT_EQ(launch(Large, 64, /*Stream=*/this), AsMerged);
  EXPECT_EQ(Status, 0);
  EXPECT_EQ(Mock.Launches[0].Arguments,
            std::vector<uint32_t>({1000, 1500, 10, 0}));
  EXPECT_EQ(Mock.Launches[0].SharedBytes, 64U);
  EXPECT_EQ(Mock.Launches[0].Stream, this);
}

TEST_F(Launching, LooksUpAllocationsAfresh) {
  EXPECT_EQ(launch(), AsProved);
  Mock.Allocations = {{1000, 3999}};
  EXPECT_EQ(launch(), AsMerged);
  Mock.Allocations = {{1000, 1999}};
  EXPECT_EQ(launch(), AsMerged);
  restart();
  Mock.Failing = {"cuPointerGetAttributes"};
  EXPECT_EQ(launch(), AsMerged);
}

TEST_F(Launching, KernelsWithoutVariantsAreQueriedOnce) {
  Mock.Symbols = {Stub};
  EXPECT_EQ(launch(), AsOriginal);
  EXPECT_EQ(launch(), AsOriginal);
  EXPECT_EQ(Mock.Calls, Names());
}

TEST_F(Launching, ALaunchThatMeetsNoRuleAsksOnlyForTheContext) {
  launch(Small);
  EXPECT_EQ(launch(Small), "kernel <<<1, 32>>>");
  EXPECT_EQ(Mock.Calls, Names{"cuCtxGetCurrent"});
}

TEST_F(Launching, IgnoresAnotherVersion) {
  ++Header.Version;
  restart();
  EXPECT_EQ(launch(), AsOriginal);
}

TEST_F(Launching, KeepsStateForEachContext) {
  Rules[0].Conditions[0] = {Condition::WarpsPerSM, 1};
  restart();
  ContextId First = Mock.Context;
  for (bool Again : {false, true})
    for (int Context : {1, 2}) {
      Mock.Context = First + Context;
      Mock.SMs = Context == 1 ? 10 : 100;
      EXPECT_EQ(launch(), Context == 1 ? AsProved : AsMerged);
      EXPECT_EQ(llvm::count(Mock.Calls, "cuModuleEnumerateFunctions"), !Again);
    }
}

TEST_F(Launching, ANewThreadSharesItsContextsState) {
  launch();
  const LoadedKernel *First = Known;
  Mock.IsCurrent = false;
  EXPECT_EQ(launch(), AsProved);
  EXPECT_EQ(Known, First);
}

TEST_F(Launching, AResetContextIsReplacedBeforeItIsQueried) {
  launch();
  Mock.IsDestroyed = true;
  ++Mock.Context;
  EXPECT_EQ(launch(), AsProved);
}

TEST_F(Launching, CapturesTheOriginal) {
  Mock.Capturing = {this};
  EXPECT_EQ(launch(Large, 0, this), AsOriginal);
  EXPECT_EQ(Mock.CaptureMode, 0);
  EXPECT_EQ(launch(), AsProved);
}

TEST_F(Launching, NamesThePerThreadStream) {
  Entry = gpuoptLaunchPerThread;
  EXPECT_EQ(launch(), AsProved);
  EXPECT_EQ(reinterpret_cast<uintptr_t>(Mock.Launches[0].Stream),
            PerThreadStream);
  EXPECT_EQ(launch(Large, 0, this), AsProved);
  EXPECT_EQ(Mock.Launches[0].Stream, this);
}

TEST_F(Launching, CopiesTheOriginalsAttributes) {
  for (int Value : {100, 50}) {
    for (int Attribute : {MaxDynamicSharedBytes, PreferredCarveout})
      Mock.function(Stub).Attributes[Attribute] = Value;
    EXPECT_EQ(launch(), AsProved);
    EXPECT_EQ(Mock.function("proved").Attributes[PreferredCarveout], Value);
    EXPECT_EQ(launch(Large, Value), AsProved);
    EXPECT_EQ(Mock.function("proved").Attributes[MaxDynamicSharedBytes], Value);
    EXPECT_EQ(launch(Large, Value + 1), AsOriginal);
  }
}

TEST_F(Launching, AnyClusterAttributeMeansTheOriginal) {
  for (int Attribute :
       {RequiredClusterWidth, RequiredClusterHeight, RequiredClusterDepth,
        NonPortableClusterSize, ClusterSchedulingPolicy})
    for (int Value : {1, 0}) {
      Mock.function(Stub).Attributes[Attribute] = Value;
      EXPECT_EQ(launch(), Value ? AsOriginal : AsProved) << Attribute;
    }
}

TEST_F(Launching, PassesOnACacheConfigurationThatCUDAAccepts) {
  auto Set = [](const void *, int Config) { return int(Config > 3); };
  for (Slot *Named : {&Known, static_cast<Slot *>(nullptr)}) {
    restart();
    EXPECT_EQ(gpuoptSetCacheConfig(Stub, 2, Named, Set), 0);
    EXPECT_EQ(gpuoptSetCacheConfig(Stub, 4, Named, Set), 1);
    EXPECT_EQ(Mock.function("proved").CacheConfig, 2);
    EXPECT_EQ(Mock.function("merged").CacheConfig, 2);
  }
}

TEST_F(Launching, TakesAVariantsBlockLimitFromTheDriver) {
  Mock.function("proved").Attributes[MaxThreadsPerBlock] = 128;
  EXPECT_EQ(launch(), AsMerged);
  EXPECT_EQ(launch(linear(10, 128)), "proved <<<10, 128>>>");
}

TEST_F(Launching, GrowsLocalMemoryExactlyIfTheKernelWould) {
  auto Launch = [&](int OfKernel, int OfVariant) {
    restart();
    Mock.function(Stub).Attributes[LocalBytes] = OfKernel;
    Mock.function("proved").Attributes[LocalBytes] = OfVariant;
    return launch();
  };
  EXPECT_EQ(Launch(64, 0), AsProved);
  EXPECT_EQ(Launch(0, 64), AsMerged);
  EXPECT_EQ(Launch(4096, 4096), AsProved);
  EXPECT_EQ(Launch(4096, 64), AsOriginal);
}

TEST_F(Launching, LeavesInvalidLaunchesToCUDA) {
  Mock.function(Stub).Attributes[MaxThreadsPerBlock] = 256;
  Mock.Failing = {"cudaLaunchKernel"};
  EXPECT_EQ(launch(linear(10, 512)), "kernel <<<10, 512>>>");
  EXPECT_EQ(Status, MockDriver::Failure);
  EXPECT_EQ(launch(Large, size_t(1) << 32), AsOriginal);
  EXPECT_EQ(gpuoptLaunch(Stub, Large.Grid, Large.Block, /*Arguments=*/nullptr,
                         0, nullptr, &Known, launchOriginal),
            MockDriver::Failure);
}

TEST_F(Launching, FallsBackQuietlyWhicheverCallFails) {
  auto Launch = [&] {
    Mock.function(Stub).Attributes[MaxDynamicSharedBytes] = 8;
    return launch(Large, 8, this);
  };
  ASSERT_EQ(Launch(), AsProved);
  std::set<std::string> Needed(Mock.Calls.begin(), Mock.Calls.end());
  for (const char *Name :
       {"cudaGetDriverEntryPointByVersion", "cuPointerGetAttributes",
        "cuThreadExchangeStreamCaptureMode"})
    Needed.erase(Name);
  for (const std::string &Name : Needed) {
    SCOPED_TRACE(Name);
    restart();
    Mock.Failing = {Name};
    EXPECT_EQ(Launch(), AsOriginal);
    EXPECT_EQ(Status, 0);
    EXPECT_EQ(Mock.LastError, 0);
    EXPECT_EQ(Mock.CaptureMode, 0);
  }
}

TEST_F(Launching, KeepsAnEarlierError) {
  Mock.LastError = 1;
  EXPECT_EQ(launch(), AsProved);
  Mock.Failing = {"cuLaunchKernel"};
  EXPECT_EQ(launch(), AsOriginal);
  EXPECT_EQ(Mock.LastError, 1);
}

TEST_F(Launching, AnOldDriverLeavesNoError) {
  inNewProcess([&] {
    Mock.Failing = {"cudaGetDriverEntryPointByVersion"};
    EXPECT_EQ(launch(), AsOriginal);
    EXPECT_EQ(Mock.LastError, 0);
  });
}

TEST_F(Launching, TheEnvironmentTurnsItOff) {
  inNewProcess([&] {
    setenv("GPUOPT_VARIANTS", "off", 1);
    EXPECT_EQ(launch(), AsOriginal);
    EXPECT_EQ(Mock.Calls, Names());
  });
}

TEST_F(Launching, TheEnvironmentForcesOnlyLegalVariantsAndLogs) {
  inNewProcess(
      [&] {
        setenv("GPUOPT_VARIANTS", "prov", 1);
        setenv("GPUOPT_LOG", "1", 1);
        EXPECT_EQ(launch(Small), "proved <<<1, 32>>>");
        In = Out;
        EXPECT_EQ(launch(), AsOriginal);
      },
      "gpuopt: kernel: proved <<<.1,1,1., .32,1,1.>>>\n"
      "gpuopt: kernel: original <<<.10,1,1., .256,1,1.>>>");
}

TEST_F(Launching, ProvesNothingAboutRangesThatTheProgramMapped) {
  Mock.FromMalloc = false;
  EXPECT_EQ(launch(), AsMerged);
}

TEST_F(Launching, KeepsTheLastErrorWithAnOldDriver) {
  inNewProcess([&] {
    Mock.Version = Driver::Version - 10;
    Mock.LastError = 7;
    Mock.Failing = {"cudaGetDriverEntryPointByVersion"};
    EXPECT_EQ(launch(), AsOriginal);
    EXPECT_EQ(Mock.LastError, 7);
  });
}
