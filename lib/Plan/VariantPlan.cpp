//===- VariantPlan.cpp - How to derive a variant --------------------------===//

#include "gpuopt/Plan/VariantPlan.h"
#include "gpuopt/Analysis/Refusal.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace gpuopt;

constexpr std::pair<StringRef, std::optional<Regime>> RegimeNames[] = {
    {"plain", std::nullopt},
    {"any", Regime::Any},
    {"few", Regime::FewThreads},
    {"long", Regime::LongLoops}};
constexpr StringRef DimensionNames = "xyz";

static bool parseNumber(StringRef Text, unsigned Min, unsigned Max,
                        unsigned &Number) {
  return to_integer(Text, Number, 10) && Number >= Min && Number <= Max;
}

static bool parseGrid(StringRef Part, VariantPlan &Plan) {
  if (Part == "split" || Part == "spread") {
    Plan.Grid = Part == "split" ? GridChange::Split : GridChange::Spread;
    return true;
  }
  if (Part.consume_front("adjacent")) {
    Plan.Grid = GridChange::MergeNeighbours;
  } else if (Part.consume_front("merge-") && !Part.empty() &&
             DimensionNames.contains(Part.front())) {
    Plan.Grid = GridChange::MergeBlocks;
    Plan.Dimension = DimensionNames.find(Part.front());
    Part = Part.drop_front();
  } else {
    return false;
  }
  return parseNumber(Part, 2, VariantPlan::MaxLanes, Plan.Lanes) &&
         isPowerOf2_32(Plan.Lanes);
}

static bool parsePart(StringRef Part, VariantPlan &Plan) {
  if (Part == "proved")
    return !std::exchange(Plan.Proved, true);
  if (Part.consume_front("u"))
    return !Plan.Unroll && parseNumber(Part, 1, MaxUnrollFactor, Plan.Unroll);
  if (Part.consume_front("j"))
    return !Plan.Jam && parseNumber(Part, 2, MaxJamFactor, Plan.Jam);
  if (Part.consume_front("r"))
    return !Plan.Registers && parseNumber(Part, MinRegisterCap,
                                          MaxThreadRegisters, Plan.Registers);
  return Plan.Grid == GridChange::None && parseGrid(Part, Plan);
}

Expected<VariantPlan> VariantPlan::parse(StringRef Text) {
  SmallVector<StringRef> Parts(split(Text, '.'));
  const auto *Named = find_if(RegimeNames, [&](const auto &R) {
    return !Parts.empty() && R.first == Parts.front();
  });
  if (Named == std::end(RegimeNames))
    return createStringError(
        "the plan '" + Text +
        "' does not start with 'plain', 'any', 'few' or 'long'");
  VariantPlan Plan;
  Plan.Launches = Named->second;
  for (StringRef Part : drop_begin(Parts))
    if (!parsePart(Part, Plan))
      return createStringError("'" + Part + "' in the plan '" + Text +
                               "' is unknown, repeated or out of range");
  return Plan;
}

std::string VariantPlan::name() const {
  std::string Name = find_if(RegimeNames, [&](const auto &R) {
                       return R.second == Launches;
                     })->first.str();
  raw_string_ostream OS(Name);
  if (Grid == GridChange::MergeBlocks)
    OS << ".merge-" << DimensionNames[Dimension] << Lanes;
  else if (Grid == GridChange::MergeNeighbours)
    OS << ".adjacent" << Lanes;
  else if (Grid != GridChange::None)
    OS << (Grid == GridChange::Split ? ".split" : ".spread");
  if (Proved)
    OS << ".proved";
  for (auto [Letter, Number] :
       {std::pair('u', Unroll), {'j', Jam}, {'r', Registers}})
    if (Number)
      OS << '.' << Letter << Number;
  return Name;
}

Settings VariantPlan::refine(Settings Asked) const {
  if (Unroll)
    Asked.ForcedUnroll = Unroll;
  if (Jam)
    Asked.ForcedJam = Jam;
  if (Registers)
    Asked.ForcedRegisters = Registers;
  return Asked;
}

Error VariantPlan::checkAllowed(const Settings &Asked) const {
  std::pair<Feature, bool> Needs[] = {
      {Feature::Budget, Registers || Launches == Regime::FewThreads ||
                            (Launches == Regime::LongLoops && Lanes == 1)},
      {Feature::Merge, Lanes > 1},
      {Feature::Split, Grid == GridChange::Split},
      {Feature::Spread, Grid == GridChange::Spread},
      {Feature::Prove, Proved}};
  for (auto [Switch, Needed] : Needs)
    if (Needed && !Asked.allows(Switch))
      return refuse("Disabled", "-gpuopt-disable turns it off");
  return Error::success();
}
