//===- LaunchRule.h - Which launches a variant serves -----------*- C++ -*-===//
//
// The runtime reads these too, so this header uses nothing of LLVM's.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_PLAN_LAUNCHRULE_H
#define GPUOPT_PLAN_LAUNCHRULE_H

#include <cstdint>

namespace gpuopt {

/// How a variant's grid derives from the original one.
enum class GridChange : uint8_t {
  None,
  /// Smaller blocks, if there are fewer than SMs.
  Split,
  /// A thread stands for the same thread of several blocks, which are split if
  /// their registers require it.
  MergeBlocks,
  /// A thread stands for several neighbours along x.
  MergeNeighbours,
  /// More layers along z share out the kernel's loop.
  Spread,
};

/// How often blocks were halved along x, and above it along y, share an
/// argument.
constexpr unsigned HalvingBits = 8;

/// A property of a launch, within bounds.
struct Condition {
  enum Measure : uint32_t {
    /// Of the original launch.
    BlockThreads,
    Blocks,
    BlockWidth,
    GridWidth,
    WarpsPerSM,
    /// The iterations of the kernel's shortest innermost loop, of its longest
    /// loop, and of its only outermost one. What is not known is taken to be
    /// short, long and short.
    ShortestLoop,
    LongestLoop,
    OuterLoop,
    /// How often the variant's blocks would fill the GPU.
    Waves,
    /// The share of a merged variant's lanes that are past the grid's end.
    IdlePercent,
  };

  Measure Of = BlockThreads;
  uint32_t Min = 0;
  uint32_t Max = UINT32_MAX;
};

/// A launch takes the first rule that it meets and whose variant is legal.
struct LaunchRule {
  /// Stands for the kernel under its own name.
  static constexpr uint32_t Original = UINT32_MAX;

  uint32_t Variant = Original;
  Condition Conditions[5] = {};
};

} // namespace gpuopt

#endif // GPUOPT_PLAN_LAUNCHRULE_H
