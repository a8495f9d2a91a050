//===- Profile.cpp - Measured times of a kernel's plans -------------------===//

#include "gpuopt/Plan/Profile.h"
#include "gpuopt/Compat.h"
#include "gpuopt/Plan/ProfileFormat.h"
#include "gpuopt/Target/Probe.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/StructuralHash.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include <array>
#include <cmath>

using namespace llvm;
using namespace gpuopt;

/// A smaller gain over the model's plan is within the timer's noise.
constexpr double MinGain = 1.04, NoiseNanoseconds = 500;
/// A plan's only launch may have been cold, or held up by the host.
constexpr double LoneNoiseNanoseconds = 500'000;
/// A measurement also speaks for launches up to this much larger or smaller.
constexpr double NearFactor = 1.4;
/// Each costs every launch two comparisons.
constexpr unsigned MaxTunedLaunches = 32;
/// The parser needs many times the file's size, and a stack frame per level.
constexpr uint64_t MaxMebibytes = 64, MaxBytes = MaxMebibytes << 20;
constexpr int MaxDepth = 16;

KernelIdentity::KernelIdentity(const Function &Kernel)
    : Name(Kernel.getName()),
      Source(utohexstr(StructuralHash(Kernel, /*DetailedHash=*/true),
                       /*LowerCase=*/true)),
      Architecture(architectureName(Kernel)) {}

std::string KernelIdentity::asJSONMembers() const {
  return formatv(R"("kernel": {0}, "source": {1}, "architecture": {2})",
                 json::Value(Name), json::Value(Source),
                 json::Value(Architecture));
}

static bool fail(json::Path At, StringLiteral Why) {
  At.report(Why);
  return false;
}

static bool readCount(const json::Value *V, uint32_t Min, uint32_t &Count,
                      json::Path At) {
  std::optional<int64_t> Number = V ? V->getAsInteger() : std::nullopt;
  if (!Number || *Number < Min || *Number > UINT32_MAX)
    return Min ? fail(At, "expected a whole number from 1 to 4294967295")
               : fail(At, "expected a whole number from 0 to 4294967295");
  Count = *Number;
  return true;
}

static bool readExtents(const json::Array *Extents, std::vector<uint32_t> &Out,
                        json::Path At) {
  if (!Extents || Extents->size() != 3)
    return fail(At, "expected three extents");
  Out.resize(3);
  return all_of(seq(3), [&](int D) {
    return readCount(&(*Extents)[D], 1, Out[D], At.index(D));
  });
}

static double volumeOf(ArrayRef<uint32_t> Extents) {
  return double(Extents[0]) * Extents[1] * Extents[2];
}

static bool checkPlanName(StringRef Name, json::Path At) {
  return Name == OriginalPlanName ||
         !errorToBool(VariantPlan::parse(Name).takeError()) ||
         fail(At, "expected a valid plan");
}

static bool readTiming(const json::Value &V, Profile::Timing &T,
                       json::Path At) {
  json::ObjectMapper Members(V, At);
  if (!Members ||
      !readCount(V.getAsObject()->get("launches"), 1, T.Launches,
                 At.field("launches")) ||
      !Members.map("nanoseconds", T.Nanoseconds))
    return false;
  return (T.Nanoseconds > 0 && std::isfinite(T.Nanoseconds)) ||
         fail(At.field("nanoseconds"), "expected a positive time");
}

static bool readEntry(const json::Value &V, Profile::Entry &E, json::Path At) {
  json::ObjectMapper Members(V, At);
  if (!Members || !Members.map("kernel", E.Kernel.Name) ||
      !Members.map("source", E.Kernel.Source) ||
      !Members.map("architecture", E.Kernel.Architecture) ||
      !Members.mapOptional("model", E.Model))
    return false;
  const json::Object &Object = *V.getAsObject();
  const json::Value *Iterations = Object.get("iterations");
  if (!readExtents(Object.getArray("grid"), E.Grid, At.field("grid")) ||
      !readExtents(Object.getArray("block"), E.Block, At.field("block")) ||
      (Iterations &&
       !readCount(Iterations, 0, E.Iterations, At.field("iterations"))) ||
      (!E.Model.empty() && !checkPlanName(E.Model, At.field("model"))))
    return false;
  if (volumeOf(E.Block) > MaxBlockThreads)
    return fail(At.field("block"), "expected at most 1024 threads");
  json::Path InPlans = At.field("plans");
  const json::Object *Plans = Object.getObject("plans");
  if (!Plans)
    return fail(InPlans, "expected an object");
  return all_of(*Plans, [&](const auto &Plan) {
    json::Path Here = InPlans.field(Plan.first);
    return checkPlanName(Plan.first, Here) &&
           readTiming(Plan.second, E.Plans[Plan.first.str()], Here);
  });
}

static bool readEntries(const json::Value &V,
                        StringMap<std::vector<Profile::Entry>> &ByKernel,
                        json::Path At) {
  json::ObjectMapper Members(V, At);
  int Version = 0;
  if (!Members || !Members.map("version", Version))
    return false;
  if (Version != ProfileVersion)
    return fail(At.field("version"), "this release cannot read that version");
  json::Path InList = At.field("measurements");
  const json::Array *Entries = V.getAsObject()->getArray("measurements");
  if (!Entries)
    return fail(InList, "expected an array");
  for (auto [Index, Item] : enumerate(*Entries)) {
    Profile::Entry E;
    if (!readEntry(Item, E, InList.index(Index)))
      return false;
    ByKernel[E.Kernel.Name].push_back(E);
  }
  return true;
}

static Error checkSize(uint64_t Bytes) {
  if (Bytes > MaxBytes)
    return createStringError("the profile is larger than the limit of " +
                             Twine(MaxMebibytes) + " MiB");
  return Error::success();
}

static Expected<std::string> readWithinLimit(StringRef Path) {
  if (uint64_t Bytes = 0; !sys::fs::file_size(Path, Bytes))
    if (Error E = checkSize(Bytes))
      return E;
  Expected<sys::fs::file_t> File = sys::fs::openNativeFileForRead(Path);
  if (!File)
    return File.takeError();
  auto Close = onScopeExit([&] { std::ignore = sys::fs::closeFile(*File); });
  std::string Text;
  std::array<char, sys::fs::DefaultReadChunkSize> Chunk;
  // A pipe's size shows only as it is read.
  while (true) {
    Expected<size_t> Count = sys::fs::readNativeFile(*File, Chunk);
    if (!Count)
      return Count.takeError();
    if (!*Count)
      return Text;
    if (Error E = checkSize(Text.size() + *Count))
      return E;
    Text.append(Chunk.data(), *Count);
  }
}

/// Brackets that do not match are left to the parser, which stops at the first.
static Error checkDepth(StringRef Text) {
  int Depth = 0;
  bool InString = false, Escaped = false;
  for (char C : Text) {
    if (InString) {
      InString = Escaped || C != '"';
      Escaped = !Escaped && C == '\\';
      continue;
    }
    InString = C == '"';
    Depth += (C == '[' || C == '{') - (C == ']' || C == '}');
    if (Depth > MaxDepth)
      return createStringError(
          "the profile is nested deeper than the limit of " + Twine(MaxDepth) +
          " levels");
  }
  return Error::success();
}

Expected<Profile> Profile::read(StringRef Path) {
  Expected<std::string> Contents = readWithinLimit(Path);
  if (!Contents)
    return createFileError(Path, Contents.takeError());
  StringRef Text = *Contents;
  Text.consume_front("\xEF\xBB\xBF"); // Some editors add a byte order mark.
  if (Error E = checkDepth(Text))
    return createFileError(Path, std::move(E));
  Expected<json::Value> Parsed = json::parse(Text);
  if (!Parsed)
    return createFileError(Path, Parsed.takeError());
  Profile Result;
  Result.Path = Path;
  json::Path::Root Root("profile");
  if (!readEntries(*Parsed, Result.ByKernel, Root))
    return createFileError(Path, Root.getError());
  return Result;
}

/// Adds the launches of \p More to those of \p Sum.
static void accumulate(Profile::Entry &Sum, const Profile::Entry &More) {
  Sum.Model = More.Model;
  for (const auto &[Plan, New] : More.Plans) {
    Profile::Timing &Old = Sum.Plans[Plan];
    double Share = New.Launches / (double(Old.Launches) + New.Launches);
    Old = {SaturatingAdd(Old.Launches, New.Launches),
           Old.Nanoseconds + Share * (New.Nanoseconds - Old.Nanoseconds)};
  }
}

static Condition around(Condition::Measure Of, double Value, double Factor) {
  auto Clamp = [](double Bound) {
    return static_cast<uint32_t>(std::min<double>(Bound, UINT32_MAX));
  };
  return {Of, Clamp(std::ceil(Value / Factor)), Clamp(Value * Factor)};
}

/// The fastest plan, or the model's if that is as good.
static const std::pair<const std::string, Profile::Timing> &
winnerOf(const Profile::Entry &E) {
  auto Best = min_element(E.Plans, [](const auto &A, const auto &B) {
    return A.second.Nanoseconds < B.second.Nanoseconds;
  });
  auto Model = E.Plans.find(E.Model);
  if (Model == E.Plans.end())
    return *Best;
  double Noise =
      Model->second.Launches > 1 ? NoiseNanoseconds : LoneNoiseNanoseconds;
  return Model->second.Nanoseconds <= Best->second.Nanoseconds * MinGain + Noise
             ? *Model
             : *Best;
}

Expected<std::vector<TunedRule>>
Profile::rulesFor(const KernelIdentity &Kernel) const {
  auto Named = ByKernel.find(Kernel.Name);
  if (Named == ByKernel.end())
    return std::vector<TunedRule>();
  std::vector<Entry> Launches;
  bool KnowsArchitecture = false, KnowsSource = false;
  for (const Entry &E : Named->second) {
    if (E.Kernel.Architecture != Kernel.Architecture)
      continue;
    KnowsArchitecture = true;
    KnowsSource |= E.Kernel.Source == Kernel.Source;
    if (E.Kernel.Source != Kernel.Source || E.Plans.empty())
      continue;
    auto Like = find_if(Launches, [&](const Entry &L) {
      return std::tie(L.Grid, L.Block, L.Iterations) ==
             std::tie(E.Grid, E.Block, E.Iterations);
    });
    if (Like == Launches.end())
      Launches.push_back(E);
    else
      accumulate(*Like, E);
  }
  if (!KnowsSource)
    return createFileError(
        Path,
        createStringError(
            "skipping the entries for '" + demangle(Kernel.Name) + "', which " +
            (KnowsArchitecture
                 ? "has changed since it was measured"
                 : "was not measured on " + Kernel.Architecture)));

  auto Weight = [](const Entry &E) { return winnerOf(E).second.Nanoseconds; };
  sort(Launches,
       [&](const Entry &A, const Entry &B) { return Weight(A) > Weight(B); });
  Launches.resize(std::min<size_t>(Launches.size(), MaxTunedLaunches));
  std::vector<TunedRule> Rules;
  for (double Factor : {1.0, NearFactor})
    for (const Entry &E : Launches) {
      StringRef Winner = winnerOf(E).first;
      Rules.push_back(
          {{LaunchRule::Original,
            {around(Condition::BlockThreads, volumeOf(E.Block), 1),
             around(Condition::Blocks, volumeOf(E.Grid), Factor),
             around(Condition::BlockWidth, E.Block[0], 1),
             around(Condition::GridWidth, E.Grid[0], Factor),
             around(Condition::LongestLoop, E.Iterations, Factor)}},
           Winner == OriginalPlanName
               ? std::nullopt
               : std::optional(cantFail(VariantPlan::parse(Winner)))});
    }
  return Rules;
}
