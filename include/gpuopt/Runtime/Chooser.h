//===- Chooser.h - Pick the variant for one launch --------------*- C++ -*-===//

#ifndef GPUOPT_RUNTIME_CHOOSER_H
#define GPUOPT_RUNTIME_CHOOSER_H

#include "gpuopt/Launch/Descriptor.h"
#include "gpuopt/Runtime/Formulas.h"
#include <algorithm>
#include <cstddef>
#include <optional>

namespace gpuopt::runtime {

/// A view of the bytes of a descriptor.
struct Descriptor {
  descriptor::Header Header;
  const FormulaNode *Nodes;
  const LaunchRule *Rules;
  const descriptor::Variant *Variants;
  const descriptor::Region *Regions;
  const descriptor::Multiple *Multiples;
  const char *Strings;

  /// \p Bytes are aligned as by malloc. Fails on another version or too few of
  /// them.
  static std::optional<Descriptor> view(const void *Bytes, size_t Size);
};

struct Choice {
  unsigned Variant;
  Shape Launch;
  /// The arguments that the variant takes after the kernel's: the original
  /// extent of a merged dimension, and how often the blocks were halved.
  uint32_t Extras[2];
};

/// The addresses of the allocation that holds \p Address, if there is one.
using AllocationLookup = std::optional<Interval> (*)(uint64_t Address);

/// Whether CUDA would accept \p Launch for a kernel with that limit.
bool isValid(const Shape &Launch, unsigned MaxBlockThreads);

/// Judges a launch that isValid().
class Chooser {
public:
  Chooser(const Descriptor &D, const Shape &Launch, void *const *Arguments,
          unsigned SMs, AllocationLookup Lookup)
      : D(D), Launch(Launch), SMs(SMs), Lookup(Lookup),
        Evaluate(D.Nodes, Launch, Arguments) {}

  /// How to launch \p Variant instead, if that gives the same results.
  std::optional<Choice> ifLegal(unsigned Variant);
  /// If not, best() is nothing. This never asks the driver.
  bool meetsSomeRule();
  /// Follows the rules. Nothing means the original kernel.
  std::optional<Choice> best();
  /// What the launch may touch of \p R. This asks the driver.
  Interval addressesOf(const descriptor::Region &R);
  /// What a profile calls the iterations of this launch.
  uint32_t longestLoop() {
    return std::min<uint64_t>(measure(Condition::LongestLoop, nullptr),
                              UINT32_MAX);
  }

private:
  std::optional<Choice> reshape(unsigned Variant);
  bool mayChangeGrid() const;
  void split(Choice &C, unsigned Blocks) const;
  Interval rangeOf(const descriptor::Region &R);
  bool hasMultiples(unsigned Lanes);
  bool holds(const descriptor::Variant &V);
  bool regionsAreApart();
  Interval allocationsOf(const descriptor::Region &R);
  uint64_t trips(Formula F, uint64_t IfUnknown);
  uint64_t measure(Condition::Measure Of, const Choice *C);
  bool meets(const LaunchRule &Rule, const Choice *C);

  const Descriptor &D;
  const Shape &Launch;
  unsigned SMs;
  AllocationLookup Lookup;
  Evaluator Evaluate;
  std::optional<bool> Apart;
};

} // namespace gpuopt::runtime

#endif // GPUOPT_RUNTIME_CHOOSER_H
