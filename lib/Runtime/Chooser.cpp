//===- Chooser.cpp - Pick the variant for one launch ----------------------===//

#include "gpuopt/Runtime/Chooser.h"
#include <algorithm>
#include <cstring>
#include <iterator>
#include <utility>

using namespace gpuopt::runtime;
using namespace gpuopt;

constexpr unsigned WarpThreads = 32;
constexpr Dim3 MaxGrid = {INT32_MAX, UINT16_MAX, UINT16_MAX},
               MaxBlock = {1024, 1024, 64};

static uint64_t divideUp(uint64_t Dividend, uint64_t Divisor) {
  return (Dividend + Divisor - 1) / Divisor;
}

static uint64_t warpsOf(const Dim3 &Block) {
  return divideUp(Block.volume(), WarpThreads);
}

std::optional<Descriptor> Descriptor::view(const void *Bytes, size_t Size) {
  Descriptor D = {};
  size_t Offset = sizeof(D.Header);
  if (Size < Offset)
    return std::nullopt;
  std::memcpy(&D.Header, Bytes, Offset);
  if (D.Header.Version != descriptor::Version)
    return std::nullopt;
  auto Take = [&](auto *&Array, size_t Count) {
    Array = reinterpret_cast<std::remove_reference_t<decltype(Array)>>(
        static_cast<const char *>(Bytes) + std::min(Offset, Size));
    Offset += Count * sizeof(*Array);
  };
  Take(D.Nodes, D.Header.Nodes);
  Take(D.Rules, D.Header.Rules);
  Take(D.Variants, D.Header.Variants);
  Take(D.Regions, D.Header.Regions);
  Take(D.Multiples, D.Header.Multiples);
  Take(D.Strings, 1);
  return Offset <= Size ? std::optional(D) : std::nullopt;
}

bool runtime::isValid(const Shape &Launch, unsigned MaxBlockThreads) {
  for (unsigned D : {0, 1, 2})
    if (Launch.Grid[D] - 1 >= MaxGrid[D] || Launch.Block[D] - 1 >= MaxBlock[D])
      return false;
  return Launch.Block.volume() <= MaxBlockThreads;
}

/// Threads that store to one address race, and may get away with it only on the
/// grid that they were given.
bool Chooser::mayChangeGrid() const {
  for (unsigned Dimension : {0, 1, 2})
    if ((Launch.Block[Dimension] > 1 &&
         !(D.Header.DistinctIndices >> Dimension & 1)) ||
        (Launch.Grid[Dimension] > 1 &&
         !(D.Header.DistinctIndices >> (Dimension + 3) & 1)))
      return false;
  return true;
}

/// Halves the blocks, without parting a warp, until they fit the variant and
/// there are \p Blocks.
void Chooser::split(Choice &C, unsigned Blocks) const {
  auto &[Grid, Block] = C.Launch;
  if (!D.Variants[C.Variant].Splits || Block.Z > 1 || !mayChangeGrid())
    return;
  for (unsigned Dimension : {1, 0})
    while ((Grid.volume() < Blocks ||
            Block.volume() > D.Variants[C.Variant].MaxBlockThreads) &&
           Grid[Dimension] <= MaxGrid[Dimension] / 2 &&
           Block[Dimension] % 2 == 0 &&
           (Dimension == 0 ? Block.X : Block.volume()) % (2 * WarpThreads) ==
               0) {
      Block[Dimension] /= 2;
      Grid[Dimension] *= 2;
      C.Extras[1] += 1 << (HalvingBits * Dimension);
    }
}

std::optional<Choice> Chooser::reshape(unsigned Variant) {
  const descriptor::Variant &V = D.Variants[Variant];
  Choice C = {Variant, Launch, {}};
  Dim3 &Grid = C.Launch.Grid;
  if (V.Grid == GridChange::Split) {
    split(C, Grid.volume() < SMs ? 2 * SMs : 0);
  } else if (V.Grid != GridChange::None && !mayChangeGrid()) {
    return std::nullopt;
  } else if (V.Grid == GridChange::Spread) {
    // A few waves even out a triangular nest. A plain loop needs enough
    // iterations to pay for its guard.
    constexpr unsigned WantedWarpsPerSM = 256, IterationsPerCopy = 4;
    if (Grid.Z > 1)
      return std::nullopt;
    uint64_t Useful = trips(D.Header.OuterLoop, 1) /
                      (D.Header.Nested ? 1 : IterationsPerCopy);
    uint64_t Wanted =
        SMs * WantedWarpsPerSM / warpsOf(Launch.Block) / Grid.volume();
    Grid.Z = std::clamp<uint64_t>(std::min(Useful, Wanted), 2, MaxGrid.Z);
  } else if (V.Lanes > 1) {
    if (V.Grid == GridChange::MergeNeighbours &&
        (Launch.Block.X % V.Lanes ||
         uint64_t(Grid.X) * Launch.Block.X > INT32_MAX))
      return std::nullopt;
    C.Extras[0] = Grid[V.Dimension];
    Grid[V.Dimension] = divideUp(Grid[V.Dimension], V.Lanes);
    split(C, 0);
  }
  return C.Launch.Block.volume() <= V.MaxBlockThreads ? std::optional(C)
                                                      : std::nullopt;
}

bool Chooser::hasMultiples(unsigned Lanes) {
  return std::all_of(D.Multiples, D.Multiples + D.Header.Multiples,
                     [&](const descriptor::Multiple &M) {
                       Interval Value = Evaluate(M.Value);
                       return Value.Low == Value.High &&
                              Value.Low % (M.Of ? M.Of : Lanes) == 0;
                     });
}

/// A pointer to the start of one allocation may also be the end of the one
/// before.
Interval Chooser::allocationsOf(const descriptor::Region &R) {
  int64_t Pointer = Evaluate(R.Pointer).Low;
  if (!Pointer)
    return {0, 0};
  std::optional<Interval> Own = Lookup(Pointer);
  if (!Own)
    return Interval::everything();
  if (Own->Low == Pointer && Evaluate(R.Bytes).Low < 0)
    Own->Low = Lookup(Pointer - 1).value_or(*Own).Low;
  return *Own;
}

/// A pointer that was moved out of its array, as for indices that start at 1,
/// may lie in an allocation that it never touches.
static Interval narrow(Interval Touched, Interval Allocation) {
  Interval Common = {std::max(Touched.Low, Allocation.Low),
                     std::min(Touched.High, Allocation.High)};
  return Common.Low <= Common.High ? Common : Touched;
}

Interval Chooser::rangeOf(const descriptor::Region &R) {
  int64_t Pointer = Evaluate(R.Pointer).Low;
  Interval Range = Evaluate(R.Bytes);
  if (!Range.isBounded() ||
      __builtin_add_overflow(Pointer, Range.Low, &Range.Low) ||
      __builtin_add_overflow(Pointer, Range.High, &Range.High))
    return Interval::everything();
  return Range;
}

Interval Chooser::addressesOf(const descriptor::Region &R) {
  return narrow(rangeOf(R), allocationsOf(R));
}

bool Chooser::regionsAreApart() {
  Interval Touched[descriptor::MaxRegions];
  bool Narrowed[descriptor::MaxRegions] = {};
  auto Overlap = [&](unsigned A, unsigned B) {
    return Touched[A].Low <= Touched[B].High &&
           Touched[B].Low <= Touched[A].High;
  };
  for (unsigned A = 0; A != D.Header.Regions; ++A) {
    Touched[A] = rangeOf(D.Regions[A]);
    for (unsigned B = 0; B != A; ++B) {
      if (!D.Regions[A].Written && !D.Regions[B].Written)
        continue;
      for (unsigned R : {A, B})
        if (Overlap(A, B) && !std::exchange(Narrowed[R], true))
          Touched[R] = addressesOf(D.Regions[R]);
      if (Overlap(A, B))
        return false;
    }
  }
  return true;
}

/// Whether the arguments are as \p V assumes.
bool Chooser::holds(const descriptor::Variant &V) {
  if (V.Grid == GridChange::MergeNeighbours && !hasMultiples(V.Lanes))
    return false;
  if (V.Proved && !Apart)
    Apart = regionsAreApart();
  return !V.Proved || *Apart;
}

std::optional<Choice> Chooser::ifLegal(unsigned Variant) {
  std::optional<Choice> C = reshape(Variant);
  return C && holds(D.Variants[Variant]) ? C : std::nullopt;
}

/// The mean over the threads, roughly.
uint64_t Chooser::trips(Formula F, uint64_t IfUnknown) {
  Interval Trips = Evaluate(F);
  if (!Trips.isBounded())
    return IfUnknown;
  return divideUp(uint64_t(std::max<int64_t>(Trips.Low, 0)) +
                      std::max<int64_t>(Trips.High, 0),
                  2);
}

uint64_t Chooser::measure(Condition::Measure Of, const Choice *C) {
  uint64_t Blocks = std::min<uint64_t>(Launch.Grid.volume(), UINT32_MAX);
  switch (Of) {
  case Condition::BlockThreads:
    return Launch.Block.volume();
  case Condition::BlockWidth:
    return Launch.Block.X;
  case Condition::GridWidth:
    return Launch.Grid.X;
  case Condition::Blocks:
    return Blocks;
  case Condition::WarpsPerSM:
    return Blocks * warpsOf(Launch.Block) / SMs;
  case Condition::ShortestLoop:
    return trips(D.Header.ShortestLoop, 0);
  case Condition::LongestLoop:
    return trips(D.Header.LongestLoop, UINT32_MAX);
  case Condition::OuterLoop:
    return trips(D.Header.OuterLoop, 0);
  case Condition::Waves:
    return divideUp(
        C->Launch.Grid.volume(),
        SMs * std::max<uint64_t>(D.Variants[C->Variant].ResidentWarps /
                                     warpsOf(C->Launch.Block),
                                 1));
  case Condition::IdlePercent: {
    const descriptor::Variant &V = D.Variants[C->Variant];
    uint64_t Lanes = uint64_t(C->Launch.Grid[V.Dimension]) * V.Lanes;
    return 100 * (Lanes - Launch.Grid[V.Dimension]) / Lanes;
  }
  }
  return 0;
}

/// Tests the conditions on the variant's launch if there is \p C, and else the
/// others.
bool Chooser::meets(const LaunchRule &Rule, const Choice *C) {
  return std::all_of(std::begin(Rule.Conditions), std::end(Rule.Conditions),
                     [&](const Condition &Bounds) {
                       if ((Bounds.Of >= Condition::Waves) != (C != nullptr))
                         return true;
                       uint64_t Value = std::min<uint64_t>(
                           measure(Bounds.Of, C), UINT32_MAX);
                       return Value >= Bounds.Min && Value <= Bounds.Max;
                     });
}

bool Chooser::meetsSomeRule() {
  return std::any_of(
      D.Rules, D.Rules + D.Header.Rules,
      [&](const LaunchRule &Rule) { return meets(Rule, nullptr); });
}

std::optional<Choice> Chooser::best() {
  for (const LaunchRule *Rule = D.Rules; Rule != D.Rules + D.Header.Rules;
       ++Rule) {
    if (!meets(*Rule, nullptr))
      continue;
    if (Rule->Variant == LaunchRule::Original)
      break;
    // The proof comes last, because it may have to ask the driver.
    if (std::optional<Choice> C = reshape(Rule->Variant);
        C && meets(*Rule, &*C) && holds(D.Variants[C->Variant]))
      return C;
  }
  return std::nullopt;
}
