//===- DescriptorBuilder.h - Descriptors written by hand --------*- C++ -*-===//

#ifndef GPUOPT_TEST_UNIT_DESCRIPTORBUILDER_H
#define GPUOPT_TEST_UNIT_DESCRIPTORBUILDER_H

#include "gpuopt/Launch/DescriptorName.h"
#include "gpuopt/Runtime/Chooser.h"
#include <algorithm>
#include <string>
#include <vector>

namespace gpuopt::test {

struct DescriptorBuilder {
  DescriptorBuilder() {
    Header.Version = descriptor::Version;
    Header.ProfileKey = descriptor::NotProfiled;
    Header.DistinctIndices = 0b111'111;
  }

  Formula node(FormulaNode::Operation Op, Formula First = 0, Formula Second = 0,
               uint16_t Bits = 0, int64_t Value = 0) {
    Nodes.push_back({Op, Bits, First, Second, Value});
    return Nodes.size() - 1;
  }
  Formula constant(int64_t Value) {
    return node(FormulaNode::Constant, 0, 0, 0, Value);
  }
  Formula between(int64_t Low, int64_t High) {
    return node(FormulaNode::Between, constant(Low), constant(High));
  }
  Formula parameter(uint16_t Index, uint16_t Bits = 64, int64_t Offset = 0) {
    Header.Parameters = std::max<uint16_t>(Header.Parameters, Index + 1);
    return node(FormulaNode::Parameter, Index, 0, Bits, Offset);
  }

  /// Adds a variant, whose symbol and plan are \p Name, and a rule for it.
  descriptor::Variant &variant(const std::string &Name,
                               GridChange Grid = GridChange::None,
                               Condition When = {}) {
    Rules.push_back({static_cast<uint32_t>(Variants.size()), {When}});
    descriptor::Variant &V = Variants.emplace_back();
    V.Symbol = descriptor::hashSymbol(Name);
    V.Plan = Strings.size();
    V.MaxBlockThreads = 1024;
    V.ResidentWarps = 64;
    V.Grid = Grid;
    V.Splits = Grid == GridChange::Split;
    V.Lanes =
        Grid == GridChange::MergeBlocks || Grid == GridChange::MergeNeighbours
            ? 4
            : 1;
    Strings += Name + '\0';
    return V;
  }

  std::vector<char> bytes() const {
    descriptor::Header Counted = Header;
    Counted.Nodes = Nodes.size();
    Counted.Rules = Rules.size();
    Counted.Variants = Variants.size();
    Counted.Regions = Regions.size();
    Counted.Multiples = Multiples.size();
    std::vector<char> Bytes;
    auto Append = [&](const auto &Items) {
      const auto *Start = reinterpret_cast<const char *>(Items.data());
      Bytes.insert(Bytes.end(), Start, Start + Items.size() * sizeof(Items[0]));
    };
    [&](const auto &...Arrays) {
      (Append(Arrays), ...);
    }(std::vector{Counted}, Nodes, Rules, Variants, Regions, Multiples,
      Strings);
    return Bytes;
  }

  descriptor::Header Header = {};
  std::vector<FormulaNode> Nodes = {{}};
  std::vector<LaunchRule> Rules;
  std::vector<descriptor::Variant> Variants;
  std::vector<descriptor::Region> Regions;
  std::vector<descriptor::Multiple> Multiples;
  std::string Strings;
};

/// As "NAME <<<2x3x1, 32x1x1>>>", without the trailing ones.
inline std::string describe(const std::string &Name,
                            const runtime::Shape &Launch) {
  auto Extents = [](runtime::Dim3 D) {
    std::string Text = std::to_string(D.X);
    if (D.Y != 1 || D.Z != 1)
      Text += "x" + std::to_string(D.Y);
    return D.Z == 1 ? Text : Text + "x" + std::to_string(D.Z);
  };
  return Name + " <<<" + Extents(Launch.Grid) + ", " + Extents(Launch.Block) +
         ">>>";
}

inline runtime::Shape linear(uint32_t Blocks, uint32_t Threads) {
  return {{Blocks, 1, 1}, {Threads, 1, 1}};
}

} // namespace gpuopt::test

#endif // GPUOPT_TEST_UNIT_DESCRIPTORBUILDER_H
