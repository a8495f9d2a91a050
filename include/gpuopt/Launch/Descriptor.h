//===- Descriptor.h - Variants, as the host reads them ----------*- C++ -*-===//
//
// A kernel with variants has a descriptor: a Header, then its arrays in the
// order of their counts, then the strings. DescriptorName.h says where it is.
// The runtime includes this header, so it uses nothing of LLVM's.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_LAUNCH_DESCRIPTOR_H
#define GPUOPT_LAUNCH_DESCRIPTOR_H

#include "gpuopt/Analysis/Formula.h"
#include "gpuopt/Plan/LaunchRule.h"

namespace gpuopt {

namespace descriptor {

/// The host ignores a descriptor of any other version.
constexpr uint32_t Version = 2;
/// Two of them are the variant's own.
constexpr unsigned MaxArguments = 128;
constexpr unsigned MaxRegions = 24;

constexpr uint32_t NotProfiled = UINT32_MAX;

struct Header {
  uint32_t Version;
  uint16_t Nodes;
  uint16_t Rules;
  uint16_t Variants;
  uint16_t Regions;
  uint16_t Multiples;
  uint16_t Parameters;
  Formula ShortestLoop;
  Formula LongestLoop;
  Formula OuterLoop;
  /// The thread indices, from bit 0, and the block indices, from bit 3, that
  /// tell every store apart.
  uint8_t DistinctIndices;
  /// Whether the kernel's loops are nested.
  bool Nested;
  /// In a build for profiling, the string that identifies the kernel there;
  /// else NotProfiled.
  uint32_t ProfileKey;
  /// Whether the kernel reaches global memory outside its regions.
  uint16_t ReadsElsewhere;
  uint16_t WritesElsewhere;
};

struct Variant {
  /// The hash of its name.
  uint64_t Symbol;
  /// An offset into the strings.
  uint32_t Plan;
  /// The runtime makes this zero if the variant cannot be used.
  uint16_t MaxBlockThreads;
  uint16_t ResidentWarps;
  GridChange Grid;
  uint8_t Dimension;
  uint8_t Lanes;
  bool Proved;
  /// Whether its code allows for halved blocks.
  uint32_t Splits;
};

struct Region {
  Formula Pointer;
  Formula Bytes;
  uint16_t Written;
};

/// What a variant with merged neighbours needs of an argument.
struct Multiple {
  Formula Value;
  /// Zero stands for the variant's lanes.
  uint16_t Of;
};

} // namespace descriptor

} // namespace gpuopt

#endif // GPUOPT_LAUNCH_DESCRIPTOR_H
