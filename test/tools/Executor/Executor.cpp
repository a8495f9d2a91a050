//===- Executor.cpp - Compare two versions of a kernel --------------------===//

#include "Executor/Executor.h"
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

  const char *check(const Access &A) const {
    if ((A.Flags & Access::Write) &&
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

static Error blame(const char *Culprit, Error Problem) {
  return createStringError(Twine(Culprit) + ": " +
                           toString(std::move(Problem)));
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

Expected<Outcome> Executor::compare(const Launch &L) {
  Mem.allocate(L);
  Permissions Allowed;
  // No other region can change without breaking the permissions.
  MapVector<const Region *, std::vector<uint8_t>> Results;
  auto Record = [&](const Access &A) -> const char * {
    Allowed.record(A);
    if (A.Flags & Access::Write)
      Results.try_emplace(&A.In);
    return nullptr;
  };
  Expected<Outcome> First = Before->run(L, Record, Options.MaxSteps);
  if (!First)
    return blame("original kernel fails", First.takeError());
  for (auto &[R, Bytes] : Results)
    Bytes = R->bytes();

  auto Check = [&](const Access &A) -> const char * {
    const char *Problem = Allowed.check(A);
    // Variables that the optimiser added are its own to write.
    if (Problem && After->hasVariable(A.In.Name) &&
        !Before->hasVariable(A.In.Name))
      return nullptr;
    return Problem;
  };
  Expected<Outcome> Second = After->run(L, Check, Options.MaxSteps);
  if (!Second)
    return blame("optimised kernel fails", Second.takeError());

  if (Error E = compareOutcomes(*First, *Second))
    return blame("differ", std::move(E));
  for (const auto &[R, Bytes] : Results)
    if (Error E = compareElements(R->Name, *R->Type, Bytes, R->bytes(),
                                  Options.Tolerance))
      return blame("differ", std::move(E));
  return Second;
}
