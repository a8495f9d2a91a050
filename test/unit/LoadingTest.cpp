//===- LoadingTest.cpp - Nothing loads, copies or waits out of turn -------===//

#include "Launching.h"
#include "llvm/ADT/STLExtras.h"

using namespace gpuopt;
using namespace gpuopt::test;

using Loading = Launching;

static Names wholeFamily() { return {"proved", "merged", Stub}; }
static int acceptConfig(const void *, int) { return 0; }

TEST_F(Loading, TheFirstLaunchLoadsTheVariantsAndThenTheKernel) {
  Mock.Symbols.emplace_back("another");
  for (unsigned Contexts = 0; Contexts != 2; ++Contexts, ++Mock.Context) {
    EXPECT_EQ(launch(Small), "kernel <<<1, 32>>>");
    EXPECT_EQ(Mock.Loads, wholeFamily());
    EXPECT_EQ(launch(), AsProved);
    EXPECT_EQ(Mock.Loads, Names());
  }
}

TEST_F(Loading, NothingLoadsOnceTheKernelHas) {
  Mock.function(Stub).Loaded = true;
  gpuoptPreload(Stub, Stub, nullptr);
  gpuoptSetCacheConfig(Stub, 1, nullptr, acceptConfig);
  EXPECT_EQ(Mock.Loads, Names());
  EXPECT_EQ(launch(), AsOriginal);
  EXPECT_EQ(Mock.Loads, Names());
}

TEST_F(Loading, UsesTheVariantsThatAreLoadedAlready) {
  Mock.function(Stub).Loaded = Mock.function("merged").Loaded = true;
  EXPECT_EQ(launch(), AsMerged);
  EXPECT_EQ(Mock.Loads, Names());
}

TEST_F(Loading, CallsThatLoadTheKernelLoadItsVariants) {
  for (Slot *Named : {&Known, static_cast<Slot *>(nullptr)}) {
    restart();
    gpuoptPreload(Stub, /*FirstArgument=*/nullptr, Named);
    EXPECT_EQ(Mock.Loads, Names());
    gpuoptPreload(Stub, this, Named);
    EXPECT_EQ(Mock.Loads, wholeFamily());
    EXPECT_EQ(launch(), AsProved);
    EXPECT_EQ(Mock.Loads, Names());
    EXPECT_EQ(llvm::count(Mock.Calls, "cuModuleEnumerateFunctions"), 0);
  }
}

TEST_F(Loading, AKernelsHandleIsNotTakenForAStub) {
  auto OnHeap = std::make_unique<char>();
  gpuoptPreload(OnHeap.get(), this, nullptr);
  EXPECT_EQ(llvm::count(Mock.Calls, "cudaGetKernel"), 0);
}

TEST_F(Loading, AStreamOfAnotherContextLoadsNoVariantInThisOne) {
  Mock.Foreign = {this};
  EXPECT_EQ(launch(Large, 0, this), AsOriginal);
  EXPECT_EQ(Mock.Loads, Names{Stub});
}

TEST_F(Loading, SkipsAVariantThatTheLinkerDropped) {
  llvm::erase(Mock.Symbols, "proved");
  EXPECT_EQ(launch(), AsMerged);
}

TEST_F(Loading, SkipsDescriptorsThatItCannotRead) {
  ++Header.Version;
  std::string Own = Mock.Symbols[1];
  Mock.Symbols.insert(Mock.Symbols.begin(),
                      {descriptorName(), Own + "_", Own.substr(0, 50)});
  EXPECT_EQ(launch(), AsProved);
}

TEST(DescriptorName, ShortensRuns) {
  EXPECT_EQ(descriptor::encodeName("a", {"\x12\0\0\x0a\xff\xf3", 6}),
            "__gpuopt_descriptor_af63dc4c8601ec8c_12kaI3");
}

TEST(DescriptorName, HoldsEveryByteAndEveryLengthOfRun) {
  for (unsigned Byte = 0; Byte != 256; ++Byte)
    for (unsigned Length = 1; Length != 25; ++Length) {
      std::string Bytes = std::string(Length, static_cast<char>(Byte)) + "\x0f";
      std::string Name = descriptor::encodeName(Stub, Bytes);
      std::string Decoded(descriptor::decodeBytes(Name, nullptr), '?');
      descriptor::decodeBytes(Name, Decoded.data());
      ASSERT_EQ(Decoded, Bytes);
      ASSERT_EQ(descriptor::decodeKey(Name), descriptor::hashSymbol(Stub));
    }
}
