//===- DescriptorWriter.cpp - Store a descriptor in a module --------------===//

#include "gpuopt/Launch/DescriptorWriter.h"
#include "gpuopt/Analysis/Merging.h"
#include "gpuopt/Launch/DescriptorName.h"
#include "gpuopt/Launch/Publish.h"
#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;
using namespace gpuopt;

static_assert(MaxVariedParameters + 2 == descriptor::MaxArguments);
static_assert(Footprint::MaxRegions == descriptor::MaxRegions);

uint32_t DescriptorWriter::addString(StringRef Text) {
  uint32_t Offset = Strings.size();
  (Strings += Text) += '\0';
  return Offset;
}

unsigned DescriptorWriter::addVariant(const Function &Variant,
                                      const VariantPlan &Plan,
                                      unsigned Registers, bool Splits,
                                      const Architecture &Arch) {
  if (Plan.Grid == GridChange::MergeNeighbours && Multiples.empty()) {
    Merging M = cantFail(Merging::ofNeighbours(Source, FAM));
    for (const Value *Limit : M.Limits)
      Multiples.push_back(
          {Summary.Formulas.value(Limit, Source.getEntryBlock()), 0});
    for (const Value *Array : M.Arrays)
      Multiples.push_back(
          {Summary.Formulas.value(Array, Source.getEntryBlock()), WideBytes});
  }
  Variants.push_back({descriptor::hashSymbol(Variant.getName()),
                      addString(Plan.name()),
                      static_cast<uint16_t>(maxBlockThreads(Registers)),
                      static_cast<uint16_t>(Arch.residentWarps(Registers)),
                      Plan.Grid, static_cast<uint8_t>(Plan.Dimension),
                      static_cast<uint8_t>(Plan.Lanes), Plan.Proved, Splits});
  return Variants.size() - 1;
}

template <typename T>
static void append(std::string &Bytes, ArrayRef<T> Items) {
  static_assert(std::has_unique_object_representations_v<T>,
                "padding would make builds differ");
  Bytes.append(reinterpret_cast<const char *>(Items.data()),
               Items.size() * sizeof(T));
}

bool DescriptorWriter::write(Function &Kernel) const {
  if (Variants.empty())
    return false;
  SmallVector<descriptor::Region> Regions;
  for (const Region &R : Summary.Touched.Regions)
    Regions.push_back({R.Pointer, R.Bytes, R.Written});
  auto Count = [](const auto &Items) {
    return static_cast<uint16_t>(std::size(Items));
  };
  descriptor::Header Header = {
      descriptor::Version,
      Count(Summary.Formulas.nodes()),
      Count(Rules),
      Count(Variants),
      Count(Regions),
      Count(Multiples),
      static_cast<uint16_t>(Kernel.arg_size()),
      Summary.ShortestLoop,
      Summary.LongestLoop,
      Summary.OuterLoop,
      static_cast<uint8_t>(Summary.DistinctIndices),
      any_of(Summary.LI, [](const Loop *L) { return !L->isInnermost(); }),
      ProfileKey,
      Summary.Touched.ReadsElsewhere,
      Summary.Touched.WritesElsewhere};

  std::string Bytes;
  append(Bytes, ArrayRef(Header));
  append(Bytes, Summary.Formulas.nodes());
  append(Bytes, ArrayRef(Rules));
  append(Bytes, ArrayRef(Variants));
  append(Bytes, ArrayRef(Regions));
  append(Bytes, ArrayRef(Multiples));
  Bytes += Strings;

  publishEmptyKernel(descriptor::encodeName(Kernel.getName(), Bytes), Kernel);
  return true;
}
