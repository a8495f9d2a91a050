//===- Settings.h - What the user asked of the planner ----------*- C++ -*-===//

#ifndef GPUOPT_PLAN_SETTINGS_H
#define GPUOPT_PLAN_SETTINGS_H

#include "gpuopt/LLVM.h"
#include "gpuopt/Target/ClangJobs.h"

namespace gpuopt {

enum class Feature {
  Inline,
  Specialize,
  Hoist,
  Forward,
  Tables,
  Copies,
  Arrays,
  Spaces,
  Divide,
  Math,
  Flush,
  Speculate,
  Jam,
  Unroll,
  Wide,
  Optimistic,
  Pipeline,
  Variants,
  Budget,
  Merge,
  Split,
  Spread,
  Prove
};

constexpr unsigned MaxUnrollFactor = 128, MaxJamFactor = 32;

/// A zero leaves the choice to the cost model. Nothing here can make an illegal
/// transform happen.
struct Settings {
  unsigned MaxRegisters = 0;
  unsigned ForcedRegisters = 0;
  unsigned ForcedUnroll = 0;
  unsigned ForcedJam = 0;
  bool ForcedPipeline = false;
  /// The user's word that no large grid runs loops of only a few iterations.
  bool LongLoops = false;
  SmallVector<Feature> Disabled;
  /// How clang will assemble the result, if that is known.
  std::optional<AssemblerJob> Job;

  bool allows(Feature F) const { return !llvm::is_contained(Disabled, F); }
  /// Whether a newer GPU may compile the PTX anew.
  bool mayEmbedPTX() const { return !Job || Job->EmbedsPTX; }
  bool forcesPlan() const {
    return ForcedRegisters || ForcedUnroll || ForcedJam;
  }
};

} // namespace gpuopt

#endif // GPUOPT_PLAN_SETTINGS_H
