//===- Sizes.cpp - Choose a launch's shape and integers -------------------===//

#include "Generator/Sizes.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace gpuopt::test;

int64_t gpuopt::test::nearUnrollFactor(Random &Rng) {
  int64_t Factor = Rng.pick({2, 4, 8, 16, 24, 32, 48, 64, 128});
  return Factor + Rng.between(-1, 1);
}

static int64_t chooseCount(Random &Rng, bool Long) {
  if (Rng.percent(5))
    return Rng.between(0, 1);
  if (!Long)
    return Rng.pick({1, 2, 3, 4, 5, 7, 8, 9, 17});
  return Rng.percent(65) ? nearUnrollFactor(Rng) : Rng.between(2, 150);
}

static int64_t chooseValue(const Kernel &K, const Scalar &S,
                           const Sizes &Chosen, unsigned LongDepth,
                           Random &Rng) {
  auto Related = [&] { return Chosen.Values[S.Of]; };
  auto Padded = [&](int64_t Length) -> int64_t {
    return Chosen.Aligned ? alignTo(Length, 16)
                          : Length + Rng.pick({0, 0, 0, 1, 3});
  };
  switch (S.Kind) {
  case Scalar::Count:
    return chooseCount(Rng, S.Of == LongDepth);
  case Scalar::GridCount: {
    int64_t Full = chooseCount(Rng, S.Of == LongDepth) * Chosen.threads();
    return std::max<int64_t>(0, Full - Rng.between(0, Chosen.threads() - 1));
  }
  case Scalar::ThreadCount: {
    int64_t Count = Rng.between(0, Chosen.threads());
    return Rng.percent(25) ? Chosen.threads()
                           : alignTo(Count, Chosen.Aligned ? 4 : 1);
  }
  case Scalar::Pitch:
    // Sometimes the rows overlap.
    if (Related() > 0 && Rng.percent(12))
      return Rng.pick<int64_t>({0, 1, Related() - 1});
    return Padded(Related());
  case Scalar::Position:
    return Rng.pick<int64_t>({0, std::max<int64_t>(0, Related() - 1), Related(),
                              Rng.between(0, Related()),
                              Rng.between(0, Related())});
  case Scalar::WrapStart:
    return Rng.percent(25) ? 0 : -Rng.between(1, Related() + 1);
  case Scalar::Negation:
    return -Related();
  case Scalar::ColumnPitch:
    return Padded(Chosen.threads());
  case Scalar::Slab:
    return 0;
  case Scalar::Step:
    return Rng.between(1, 3);
  case Scalar::Stride:
    return Rng.pick({-17, -2, -1, -1, 0, 1, 1, 2, 3, 16});
  case Scalar::ForwardStride:
    return Rng.pick({0, 1, 1, 2, 3, 16});
  case Scalar::BackwardStride:
    return Rng.pick({0, -1, -1, -2, -5});
  case Scalar::Distance: {
    int64_t Distance =
        Rng.percent(50) ? Rng.between(0, 4) : nearUnrollFactor(Rng);
    return K.SignedIndex && Rng.percent(50) ? -Distance : Distance;
  }
  }
  llvm_unreachable("unknown kind of scalar");
}

/// Grids that merging leaves a remainder of, and blocks that can be split.
static void chooseGrid(unsigned Dimensions, Sizes &Chosen, Random &Rng) {
  if (Rng.percent(20)) {
    Chosen.Grid[Dimensions - 1] = Rng.between(1, 2);
    Chosen.Block[0] = MaxBlockSize / Dimensions;
    Chosen.Block[1] = Dimensions;
    return;
  }
  Chosen.Grid[0] = Rng.between(1, 3);
  Chosen.Grid[Dimensions - 1] = Rng.pick({1, 2, 3, 4, 5, 8, 9});
  Chosen.Block[0] = Dimensions == 1 ? Rng.pick({1, 3, 4, 4, 8}) : 2;
  Chosen.Block[1] = Rng.between(1, Dimensions);
}

Sizes gpuopt::test::chooseSizes(const Kernel &K, Random &Rng, bool FewThreads) {
  Sizes Chosen;
  Chosen.Aligned = Rng.percent(35);
  if (K.NeedsWarps) {
    Chosen.Block[0] = FewThreads || Rng.percent(70) ? 32 : MaxBlockSize;
  } else if (!FewThreads && K.GridDimensions) {
    chooseGrid(K.GridDimensions, Chosen, Rng);
  } else if (!FewThreads) {
    Chosen.Grid[0] = Rng.pick({1, 1, 2});
    Chosen.Block[0] = Rng.pick({1, 2, 3, 4, 5, 8, 33});
  }

  // The loops at one depth are long and the others short, to bound the work.
  unsigned Deepest = 0;
  for (const Scalar &S : K.Scalars)
    if (S.Kind == Scalar::Count)
      Deepest = std::max(Deepest, S.Of);
  unsigned LongDepth = Rng.percent(50) ? Deepest : Rng.between(0, Deepest);
  if (K.GridDimensions && Chosen.threads() > 16)
    LongDepth = Deepest + 1;
  for (const Scalar &S : K.Scalars)
    Chosen.Values.push_back(chooseValue(K, S, Chosen, LongDepth, Rng));
  return Chosen;
}
