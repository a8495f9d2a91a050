//===- Batching.cpp - How a batch's accesses may be reordered -------------===//

#include "gpuopt/Analysis/Batching.h"
#include "gpuopt/Analysis/Lookahead.h"
#include "gpuopt/Analysis/Refusal.h"
#include "gpuopt/Analysis/Synchronization.h"
#include "gpuopt/Target/Architecture.h"
#include "llvm/Analysis/LoopInfo.h"
#include <bitset>

using namespace llvm;
using namespace gpuopt;

Error Batching::checkUnrollable(const NestAccesses &Accesses) {
  const Loop &L = Accesses.nest();
  if (Error E = checkSyncAtMost(L, Sync::Barrier))
    return E;
  if (L.getExitingBlock() != L.getLoopLatch() || !L.getExitBlock())
    return refuse("EarlyExit", "the loop can exit early");
  if (!Accesses.tripCount(L))
    return refuse("NotCounted", "the trip count is not known on entry");
  return Error::success();
}

/// Constants and parameters are operands, not loads, in machine code.
static bool isWorthMoving(const AccessGroup &G) {
  return is_contained(
      {MemorySpace::Global, MemorySpace::Shared, MemorySpace::Generic},
      G.Space);
}

static bool hasUnconditionalLoad(const AccessGroup &G) {
  return any_of(G.Members, [](const Access *A) {
    return !A->isStore() && A->Unconditional;
  });
}

/// Whether a batch's unconditional loads, or stores, of \p G leave no gaps.
static bool isDense(const AccessGroup &G, const Loop &L, bool Stores) {
  constexpr int64_t MaxElementBytes = 64;
  int64_t Stride = std::abs(G.constantStride(L).value_or(0));
  if (!Stride || Stride > MaxElementBytes)
    return false;
  std::bitset<MaxElementBytes> Covered;
  for (const Access *A : G.Members)
    if (A->isStore() == Stores && A->Unconditional &&
        getLoadStoreAlignment(A->Inst) < WideBytes)
      for (int64_t Byte = 0; Byte != A->Size; ++Byte)
        Covered.set(mod(A->Offset + Byte, Stride));
  return static_cast<int64_t>(Covered.count()) == Stride;
}

bool Batching::hasEarlyAddress(const AccessGroup &G, bool Optimistic) const {
  // An optimistic batch reads nothing through an index until it has checked
  // that none of its stores changes that index.
  Lookahead Early(*Accesses, [&](const Access &A) {
    return A.Unconditional && loadsEarly(*A.Group) && !A.Group->hasStores() &&
           (!Optimistic || A.Group->isAffine());
  });
  return G.isAffine() || Early.level(G.Members.front()->pointer());
}

/// Whether checks can let \p G pass the other groups, or only their stores.
bool Batching::canPass(const AccessGroup &G, bool Optimistic,
                       bool StoresOnly) const {
  return all_of(Accesses->groups(), [&](const AccessGroup &Other) {
    if (&Other == &G || (StoresOnly && !Other.hasStores()))
      return true;
    return Deps.between(G, Other) != Dependence::Irregular ||
           (Optimistic && isWorthMoving(Other));
  });
}

void Batching::recordPassing(const AccessGroup &G, bool StoresOnly) {
  for (const AccessGroup &Other : Accesses->groups()) {
    if (&Other == &G || (StoresOnly && !Other.hasStores()))
      continue;
    Dependence Kind = Deps.between(G, Other);
    if (Kind == Dependence::Irregular)
      Conflicts.emplace_back(&Other, &G);
    else if (Kind == Dependence::Checkable && !Guarded.contains({&G, &Other}))
      Guarded.insert(Other.hasStores() ? Pair(&Other, &G) : Pair(&G, &Other));
  }
}

void Batching::findEarlyLoads(bool Optimistic) {
  Motion.assign(Accesses->groups().size(), {});
  Guarded.clear();
  Conflicts.clear();
  // Groups are in program order, so an index is decided before what it selects.
  for (const AccessGroup &G : Accesses->groups()) {
    if (!isWorthMoving(G) || !hasUnconditionalLoad(G) ||
        !canPass(G, Optimistic, /*StoresOnly=*/true) ||
        !hasEarlyAddress(G, Optimistic))
      continue;
    Motion[G.Index].Early = true;
    recordPassing(G, /*StoresOnly=*/true);
  }
}

Batching::Batching(const NestAccesses &Accesses, bool Optimistic)
    : Accesses(&Accesses), Deps(Accesses), Motion(Accesses.groups().size()) {
  Sync Worst = findWorstSync(Accesses.nest()).Kind;
  Convergent = Worst != Sync::None;
  // A thread's checks say nothing of what other threads write before a barrier.
  if (Worst == Sync::Barrier)
    return;

  findEarlyLoads(Optimistic && !Convergent);
  // A store's address must be known before it can be compared.
  if (any_of(Conflicts, [&](Pair P) {
        return !hasEarlyAddress(*P.first, /*Optimistic=*/true);
      }))
    findEarlyLoads(/*Optimistic=*/false);

  for (const AccessGroup &G : Accesses.groups())
    if (isWorthMoving(G) && isDense(G, Accesses.nest(), /*Stores=*/true) &&
        canPass(G, /*Optimistic=*/false, /*StoresOnly=*/false)) {
      Motion[G.Index].Late = true;
      recordPassing(G, /*StoresOnly=*/false);
    }
}

bool Batching::isWidenable(const AccessGroup &G) const {
  // Alignment differs between threads, so its test cannot be uniform.
  return !Convergent &&
         (storesLate(G) ||
          (loadsEarly(G) && isDense(G, Accesses->nest(), /*Stores=*/false)));
}

void Batching::requirePair(Guard &Checks, Pair P, int64_t Reach) const {
  auto [Writer, Other] = P;
  if (!Writer->isAffine() || !Other->isAffine() ||
      Writer->Address->Form.Strides != Other->Address->Form.Strides)
    return Checks.requireApart(*Writer, *Other);
  // What an iteration reads before it writes may overlap: y[i] = f(x[i]) is
  // often called in place.
  const Access *FirstStore =
      *find_if(Writer->Members, [](const Access *A) { return A->isStore(); });
  int64_t MinLag = Other->hasStores()                              ? -Reach
                   : precedes(*Other->Members.back(), *FirstStore) ? 1
                                                                   : 0;
  Checks.requireApartAtLags(*Writer, *Other, MinLag, std::max(Reach, MinLag));
}

Expected<Guard> Batching::guard(unsigned Reach, unsigned MinTrips) const {
  Guard Checks(*Accesses);
  Checks.requireTrips(MinTrips);
  for (Pair P : Guarded)
    requirePair(Checks, P, Reach);
  for (auto [Writer, Reader] : Conflicts)
    if (Writer->isAffine())
      Checks.requireAddresses(*Writer);
  for (const AccessGroup &G : Accesses->groups()) {
    if (!G.isAffine() || (!loadsEarly(G) && !storesLate(G)))
      continue;
    Checks.requireAddresses(G);
    if (G.hasStores() && !G.constantStride(Accesses->nest()))
      Checks.requireDistinctIterations(G);
  }
  if (Error E = Checks.checkFeasible())
    return E;
  if (Convergent && !Checks.isBlockUniform())
    return refuse("DivergentGuard",
                  "the loop contains " +
                      describe(findWorstSync(Accesses->nest()).Kind) +
                      ", and its threads might take different versions of it");
  return Checks;
}
