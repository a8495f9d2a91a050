//===- Sizes.h - Choose a launch's shape and integers -----------*- C++ -*-===//

#ifndef GPUOPT_TEST_GENERATOR_SIZES_H
#define GPUOPT_TEST_GENERATOR_SIZES_H

#include "Case/Random.h"
#include "Generator/Kernel.h"

namespace gpuopt::test {

struct Sizes {
  Dim3 Grid = {1, 1, 1};
  Dim3 Block = {1, 1, 1};
  /// Every row starts at a multiple of 16 bytes, so alignment guards pass.
  bool Aligned = false;
  /// A value for each of the kernel's scalars. Slabs are left at zero.
  std::vector<int64_t> Values;

  int64_t threads() const { return volume(Grid) * volume(Block); }
};

/// With \p FewThreads, one thread runs, or one warp if the kernel needs that.
Sizes chooseSizes(const Kernel &K, Random &Rng, bool FewThreads);

/// Returns a small number on or next to a likely unroll factor.
int64_t nearUnrollFactor(Random &Rng);

} // namespace gpuopt::test

#endif
