//===- TargetTest.cpp - Architecture names and ptxas reports --------------===//

#include "gpuopt/Target/Architecture.h"
#include "gpuopt/Target/Ptxas.h"
#include "gtest/gtest.h"

using namespace gpuopt;

TEST(Architecture, LooksUpNames) {
  EXPECT_EQ(Architecture::lookup("sm_75")->MaxWarps, 32U);
  EXPECT_EQ(Architecture::lookup("sm_90a")->SMVersion, 90U);
  EXPECT_EQ(Architecture::lookup("sm_120f")->SMVersion, 120U);
  for (const char *Unknown : {"", "sm_", "sm_70", "sm_999", "gfx90a"})
    EXPECT_EQ(Architecture::lookup(Unknown), nullptr) << Unknown;
}

TEST(Architecture, StepsAreWhereOccupancyDrops) {
  EXPECT_EQ(
      Architecture::lookup("sm_90")->registerSteps(),
      (SmallVector<unsigned>{32, 40, 48, 56, 64, 72, 80, 96, 128, 168, 255}));
  EXPECT_EQ(Architecture::lookup("sm_86")->registerSteps().front(), 40U);
  EXPECT_EQ(Architecture::lookup("sm_75")->registerSteps().front(), 64U);
}

TEST(Ptxas, AddsUpKernelAndCallees) {
  Resources Used = llvm::cantFail(parsePtxasReport(
      "ptxas info    : Function properties for k\n"
      "    16 bytes stack frame, 8 bytes spill stores, 12 bytes spill loads\n"
      "ptxas info    : Used 40 registers, used 1 barriers\n"
      "ptxas info    : Function properties for callee\n"
      "    40 bytes stack frame, 4 bytes spill stores, 4 bytes spill loads\n"));
  EXPECT_EQ(Used.Registers, 40U);
  EXPECT_EQ(Used.StackBytes, 56U);
  EXPECT_EQ(Used.SpillBytes, 12U);
}

TEST(Ptxas, RejectsOtherOutput) {
  EXPECT_EQ(toString(parsePtxasReport("hello").takeError()),
            "ptxas reported no register count");
}
