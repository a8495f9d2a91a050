//===- Executor.cpp - Compare two versions of a kernel --------------------===//

#include "Executor/Executor.h"
#include "Executor/Variants.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace gpuopt::test;

namespace {

/// Sets of bytes, one for each owner.
class ByteSets {
public:
  void insert(const Access &A, unsigned Owner = 0) {
    for (uint64_t Byte : bytes(A))
      Lines[{Owner, Byte / 64}] |= uint64_t{1} << Byte % 64;
  }

  /// Returns how many of the accessed bytes are in \p Owner's set.
  uint64_t count(const Access &A, unsigned Owner = 0) const {
    return count_if(bytes(A), [&](uint64_t Byte) {
      return Lines.lookup({Owner, Byte / 64}) >> Byte % 64 & 1;
    });
  }

private:
  static iota_range<uint64_t> bytes(const Access &A) {
    return seq(A.Address, A.Address + A.Size);
  }

  DenseMap<std::pair<unsigned, uint64_t>, uint64_t> Lines;
};

/// What the original kernel's accesses allow the optimised one to do. Breaking
/// these rules leaves the same memory here, but races on a GPU.
class Permissions {
public:
  void record(const Access &A) {
    if (A.Flags & Access::Write) {
      WrittenByThread.insert(A, A.By.InGrid);
      Written.insert(A);
    }
    if (A.Flags & Access::Invariant)
      ReadAsInvariant.insert(A);
  }

  const char *check(const Access &A, bool Regridded) const {
    if ((A.Flags & Access::Write) && Regridded && Written.count(A) < A.Size)
      return "not written by any thread in the original";
    if ((A.Flags & Access::Write) && !Regridded &&
        WrittenByThread.count(A, A.By.InGrid) < A.Size)
      return "not written by this thread in the original";
    if ((A.Flags & Access::Invariant) && Written.count(A) &&
        !ReadAsInvariant.count(A))
      return "invariant load of memory that the kernel writes";
    return nullptr;
  }

private:
  ByteSets WrittenByThread;
  ByteSets Written;
  ByteSets ReadAsInvariant;
};

} // namespace

static Error blame(const Twine &Culprit, Error Problem) {
  return createStringError(Culprit + ": " + toString(std::move(Problem)));
}

Error Executor::load(StringRef BeforePath, StringRef AfterPath) {
  if (Error E =
          Program::load(BeforePath, Mem, Options.Contract).moveInto(Before))
    return E;
  return Program::load(AfterPath, Mem, Options.Contract).moveInto(After);
}

static Error compareOutcomes(const Outcome &Before, const Outcome &After) {
  if (Before.Trapped != After.Trapped)
    return createStringError(Twine("only the ") +
                             (After.Trapped ? "optimised" : "original") +
                             " kernel traps");
  if (Before.Printed != After.Printed)
    return createStringError("the output is '" + After.Printed +
                             "' but should be '" + Before.Printed + "'");
  return Error::success();
}

/// What the original kernel did.
struct Executor::Baseline {
  Outcome Result;
  Permissions Allowed;
  /// No other region can change without breaking the permissions.
  MapVector<const Region *, std::vector<uint8_t>> Written;
};

Expected<Outcome> Executor::match(const Baseline &Original, const Launch &L,
                                  bool Regridded) {
  auto Check = [&](const Access &A) -> const char * {
    const char *Problem = Original.Allowed.check(A, Regridded);
    // Variables that the optimiser added are its own to write.
    if (Problem && After->hasVariable(A.In.Name) &&
        !Before->hasVariable(A.In.Name))
      return nullptr;
    return Problem;
  };
  Expected<Outcome> Result = After->run(L, Check, Options.MaxSteps);
  if (!Result)
    return blame("optimised kernel fails", Result.takeError());

  if (Error E = compareOutcomes(Original.Result, *Result))
    return blame("differ", std::move(E));
  for (const auto &[R, Bytes] : Original.Written)
    if (Error E = compareElements(R->Name, *R->Type, Bytes, R->bytes(),
                                  Options.Tolerance))
      return blame("differ", std::move(E));
  return Result;
}

Expected<Comparison> Executor::compare(const Launch &L) {
  Mem.allocate(L);
  Baseline Original;
  auto Record = [&](const Access &A) -> const char * {
    Original.Allowed.record(A);
    if (A.Flags & Access::Write)
      Original.Written.try_emplace(&A.In);
    return nullptr;
  };
  if (Error E =
          Before->run(L, Record, Options.MaxSteps).moveInto(Original.Result))
    return blame("original kernel fails", std::move(E));
  for (auto &[R, Bytes] : Original.Written)
    Bytes = R->bytes();

  Expected<Outcome> Second = match(Original, L, /*Regridded=*/false);
  if (!Second)
    return Second.takeError();
  Expected<std::vector<Variant>> Variants = legalVariants(*After, L, Mem);
  if (!Variants)
    return blame("optimised kernel fails", Variants.takeError());
  Comparison Result = {std::move(*Second)};
  for (const Variant &V : *Variants) {
    Expected<Outcome> Ran = match(Original, V.Derived, V.Regridded);
    if (!Ran)
      return blame("variant " + V.Plan, Ran.takeError());
    Result.Variants[V.Plan] = std::move(Ran->Paths);
  }
  return Result;
}
