//===- ChooserTest.cpp - The choice of a variant for one launch -----------===//

#include "DescriptorBuilder.h"
#include "gtest/gtest.h"

using namespace gpuopt;
using namespace gpuopt::runtime;
using namespace gpuopt::test;

constexpr unsigned SMs = 100;
static unsigned Lookups;

/// There are three adjacent allocations: from 1000, 2000 and 3000.
static std::optional<Interval> lookUp(uint64_t Address) {
  ++Lookups;
  int64_t Start = Address / 1000 * 1000;
  if (Start < 1000 || Start > 3000)
    return std::nullopt;
  return Interval{Start, Start + 999};
}

namespace {
struct Choosing : testing::Test, DescriptorBuilder {
  std::string choose(const Shape &Launch) {
    std::vector<char> Bytes = bytes();
    Descriptor D = Descriptor::view(Bytes.data(), Bytes.size()).value();
    void *Arguments[] = {&Values[0], &Values[1], &Values[2]};
    Lookups = 0;
    std::optional<Choice> C = Chooser(D, Launch, Arguments, SMs, lookUp).best();
    if (!C)
      return "original";
    Extras = {C->Extras[0], C->Extras[1]};
    return describe(D.Strings + D.Variants[C->Variant].Plan, C->Launch);
  }

  /// Whether the only rule sees that value.
  bool measures(Condition::Measure Of, uint32_t Value, const Shape &Launch) {
    auto Within = [&](uint32_t Min, uint32_t Max) {
      Rules[0].Conditions[2] = {Of, Min, Max};
      return choose(Launch) != "original";
    };
    return Within(Value, Value) && !(Value && Within(0, Value - 1)) &&
           !(Value != UINT32_MAX && Within(Value + 1, UINT32_MAX));
  }

  int64_t Values[3] = {};
  std::pair<int, int> Extras;
};

struct Proving : Choosing {
  Proving() { variant("proved").Proved = true; }

  /// The first is written, and the others are read.
  void touch(std::initializer_list<Formula> Bytes) {
    Regions.clear();
    for (Formula F : Bytes)
      Regions.push_back({parameter(Regions.size()), F, Regions.empty()});
  }
  bool proves(int64_t First, int64_t Second, int64_t Third = 0) {
    Values[0] = First;
    Values[1] = Second;
    Values[2] = Third;
    return choose(linear(1, 32)) != "original";
  }
};
} // namespace

TEST_F(Choosing, IgnoresOtherVersionsAndShortDescriptors) {
  variant("");
  std::vector<char> Bytes = bytes();
  EXPECT_TRUE(Descriptor::view(Bytes.data(), Bytes.size()));
  for (size_t Size = 0; Size != Bytes.size(); ++Size)
    EXPECT_FALSE(Descriptor::view(Bytes.data(), Size)) << Size;
  ++Header.Version;
  EXPECT_FALSE(Descriptor::view(bytes().data(), Bytes.size()));
}

TEST(Validity, FollowsTheLimitsOfCUDA) {
  const Shape Largest = {{INT32_MAX, 65535, 65535}, {1024, 1024, 64}};
  for (Dim3 Shape::*Part : {&Shape::Grid, &Shape::Block})
    for (unsigned D : {0, 1, 2}) {
      uint32_t Limit = (Largest.*Part)[D];
      for (uint32_t Extent : {0U, 1U, Limit, Limit + 1}) {
        Shape Launch = linear(1, 1);
        (Launch.*Part)[D] = Extent;
        EXPECT_EQ(isValid(Launch, 1024), Extent && Extent <= Limit)
            << describe("", Launch);
      }
    }
  EXPECT_TRUE(isValid({{1, 1, 1}, {16, 8, 2}}, 256));
  EXPECT_FALSE(isValid({{1, 1, 1}, {16, 8, 2}}, 255));
}

TEST_F(Choosing, TakesTheFirstRuleThatIsMetAndLegal) {
  variant("few", GridChange::None, {Condition::Blocks, 0, 9}).MaxBlockThreads =
      256;
  Rules.push_back({LaunchRule::Original, {{Condition::Blocks, 10, 19}}});
  variant("rest");
  EXPECT_EQ(choose(linear(9, 256)), "few <<<9, 256>>>");
  EXPECT_EQ(choose(linear(9, 257)), "rest <<<9, 257>>>");
  EXPECT_EQ(choose(linear(10, 256)), "original");
  EXPECT_EQ(choose(linear(20, 256)), "rest <<<20, 256>>>");
}

TEST_F(Choosing, MeasuresTheShape) {
  variant("merged", GridChange::MergeBlocks);
  Shape Launch = {{5, 200, 1}, {33, 3, 1}};
  EXPECT_TRUE(measures(Condition::BlockThreads, 99, Launch));
  EXPECT_TRUE(measures(Condition::Blocks, 1000, Launch));
  EXPECT_TRUE(measures(Condition::WarpsPerSM, 40, Launch));
  EXPECT_TRUE(measures(Condition::IdlePercent, 37, Launch));
  EXPECT_TRUE(measures(Condition::Waves, 1, linear(800, 1024)));
  EXPECT_TRUE(measures(Condition::Waves, 2, linear(801, 1024)));
  EXPECT_TRUE(measures(Condition::WarpsPerSM, UINT32_MAX / SMs,
                       {{INT32_MAX, 65535, 65535}, {32, 1, 1}}));
}

TEST_F(Choosing, MeasuresLoops) {
  variant("any");
  Shape Launch = linear(1, 1);
  EXPECT_TRUE(measures(Condition::ShortestLoop, 0, Launch));
  EXPECT_TRUE(measures(Condition::LongestLoop, UINT32_MAX, Launch));
  EXPECT_TRUE(measures(Condition::OuterLoop, 0, Launch));
  Header.ShortestLoop = between(-50, 20);
  Header.LongestLoop = between(100, 300);
  Header.OuterLoop = parameter(0);
  Values[0] = 7;
  EXPECT_TRUE(measures(Condition::ShortestLoop, 10, Launch));
  EXPECT_TRUE(measures(Condition::LongestLoop, 200, Launch));
  EXPECT_TRUE(measures(Condition::OuterLoop, 7, Launch));
}

TEST_F(Choosing, SplitsBlocksIntoWholeWarps) {
  variant("split", GridChange::Split).MaxBlockThreads = 256;
  EXPECT_EQ(choose(linear(4, 1024)), "split <<<128, 32>>>");
  EXPECT_EQ(Extras, std::pair(0, 5));
  EXPECT_EQ(choose(linear(99, 256)), "split <<<396, 64>>>");
  EXPECT_EQ(choose(linear(1, 192)), "split <<<2, 96>>>");
  EXPECT_EQ(choose({{2, 2, 1}, {16, 16, 1}}), "split <<<2x16, 16x2>>>");
  EXPECT_EQ(Extras, std::pair(0, 3 << HalvingBits));
  EXPECT_EQ(choose({{1, 1, 1}, {64, 2, 1}}), "split <<<2x2, 32>>>");
}

TEST_F(Choosing, KeepsBlocksThatCannotOrNeedNotBeSplit) {
  variant("split", GridChange::Split).MaxBlockThreads = 256;
  EXPECT_EQ(choose(linear(SMs, 256)), "split <<<100, 256>>>");
  EXPECT_EQ(Extras, std::pair(0, 0));
  EXPECT_EQ(choose(linear(1, 100)), "split <<<1, 100>>>");
  EXPECT_EQ(choose({{1, 1, 1}, {64, 1, 2}}), "split <<<1, 64x1x2>>>");
  EXPECT_EQ(choose(linear(SMs, 500)), "original");
}

TEST_F(Choosing, SplitsBlocksThatAreTooLargeForTheRegisters) {
  variant("merged", GridChange::MergeBlocks).MaxBlockThreads = 512;
  EXPECT_EQ(choose({{800, 9, 1}, {32, 32, 1}}), "original");
  Variants.back().Splits = true;
  EXPECT_EQ(choose({{800, 9, 1}, {32, 32, 1}}), "merged <<<200x18, 32x16>>>");
  EXPECT_EQ(Extras, std::pair(800, 1 << HalvingBits));
}

TEST_F(Choosing, MergesBlocksWithARemainder) {
  variant("merged", GridChange::MergeBlocks).Dimension = 1;
  EXPECT_EQ(choose({{7, 9, 2}, {32, 1, 1}}), "merged <<<7x3x2, 32>>>");
  EXPECT_EQ(Extras.first, 9);
}

TEST_F(Choosing, MergesNeighboursOnlyInWholeAlignedGroups) {
  variant("adjacent", GridChange::MergeNeighbours);
  Multiples = {{parameter(0), 0}, {parameter(1), 16}};
  Values[0] = 1004;
  Values[1] = 1024;
  EXPECT_EQ(choose(linear(9, 128)), "adjacent <<<3, 128>>>");
  EXPECT_EQ(choose(linear(9, 126)), "original");
  EXPECT_EQ(choose(linear(1 << 24, 128)), "original");
  Values[0] = 1002;
  EXPECT_EQ(choose(linear(9, 128)), "original");
  Values[0] = Values[1] = 1032;
  EXPECT_EQ(choose(linear(9, 128)), "original");
  Multiples = {{between(4, 8), 0}};
  EXPECT_EQ(choose(linear(9, 128)), "original");
}

TEST_F(Choosing, SpreadsAsFarAsTheLoopAndTheGPUGo) {
  variant("spread", GridChange::Spread);
  EXPECT_EQ(choose(linear(4, 256)), "spread <<<4x1x2, 256>>>");
  Header.OuterLoop = constant(1000);
  EXPECT_EQ(choose(linear(4, 256)), "spread <<<4x1x250, 256>>>");
  Header.Nested = true;
  EXPECT_EQ(choose(linear(1, 256)), "spread <<<1x1x1000, 256>>>");
  EXPECT_EQ(choose(linear(4, 256)), "spread <<<4x1x800, 256>>>");
  EXPECT_EQ(choose({{4, 1, 2}, {256, 1, 1}}), "original");
}

TEST_F(Choosing, KeepsTheGridOfThreadsThatRace) {
  variant("merged", GridChange::MergeBlocks);
  variant("spread", GridChange::Spread);
  variant("split", GridChange::Split);
  Header.DistinctIndices = 0b001'001;
  EXPECT_EQ(choose(linear(8, 64)), "merged <<<2, 64>>>");
  EXPECT_EQ(choose({{8, 1, 1}, {32, 8, 1}}), "split <<<8, 32x8>>>");
  EXPECT_EQ(choose({{8, 2, 1}, {64, 1, 1}}), "split <<<8x2, 64>>>");
}

TEST_F(Proving, RangesNeedNoLookup) {
  touch({between(0, 99), between(0, 99)});
  for (int64_t Second : {1100, 1300}) {
    EXPECT_TRUE(proves(1200, Second));
    EXPECT_EQ(Lookups, 0U);
  }
  EXPECT_FALSE(proves(1200, 1101));
  EXPECT_FALSE(proves(1200, 1299));
}

TEST_F(Proving, OnlyWritesConflict) {
  touch({between(0, 99), between(0, 99), between(0, 99)});
  EXPECT_TRUE(proves(1000, 1100, 1100));
  EXPECT_FALSE(proves(1000, 1100, 1000));
  Regions[2].Written = true;
  EXPECT_FALSE(proves(1000, 1100, 1100));
}

TEST_F(Proving, AllocationsBoundIrregularAccesses) {
  touch({between(0, 99), UnknownFormula});
  EXPECT_TRUE(proves(1000, 2500));
  EXPECT_FALSE(proves(1000, 1500));
  EXPECT_FALSE(proves(1000, 9000)) << "a failed lookup proves nothing";
  EXPECT_TRUE(proves(1000, 0)) << "nothing is read through a null pointer";
}

TEST_F(Proving, AllocationsTrimRangesThatAreTooWide) {
  touch({between(0, 1500), between(0, 99)});
  EXPECT_TRUE(proves(1000, 2000));
  EXPECT_FALSE(proves(1000, 1900));
}

TEST_F(Proving, APointerMayBeTheEndOfTheAllocationBefore) {
  touch({between(0, 99), UnknownFormula});
  EXPECT_FALSE(proves(1000, 2000));
  EXPECT_TRUE(proves(1000, 3000));
  EXPECT_FALSE(proves(3000, 4000));
  touch({between(0, 99), between(-1000, -1)});
  EXPECT_FALSE(proves(1000, 2000));
}

TEST_F(Proving, RangesThatWrapProveNothing) {
  touch({between(0, 99), between(0, INT64_MAX - 1)});
  EXPECT_FALSE(proves(1000, 1500));
}

TEST_F(Proving, LooksUpOnceAndOnlyForARuleThatIsMet) {
  touch({UnknownFormula, UnknownFormula});
  variant("again").Proved = true;
  EXPECT_FALSE(proves(1100, 1200));
  EXPECT_EQ(Lookups, 2U);
  for (LaunchRule &Rule : Rules)
    Rule.Conditions[0] = {Condition::Waves, 2};
  EXPECT_FALSE(proves(1100, 2200));
  EXPECT_EQ(Lookups, 0U);
}
