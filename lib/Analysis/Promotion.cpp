//===- Promotion.cpp - Cells that aliasing keeps in memory ----------------===//

#include "gpuopt/Analysis/Promotion.h"
#include "gpuopt/Analysis/Dependences.h"
#include "gpuopt/Analysis/Refusal.h"
#include "gpuopt/Analysis/Synchronization.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace gpuopt;

SmallVector<LoadInst *> gpuopt::findStableLoads(const Loop &Nest,
                                                const DominatorTree &DT) {
  SmallVector<LoadInst *> Stable;
  if (!Nest.getLoopLatch())
    return Stable;
  auto IsStoredTo = [&](const Value *Pointer) {
    return any_of(Pointer->users(), [&](const User *U) {
      return isa<StoreInst>(U) && Nest.contains(cast<StoreInst>(U));
    });
  };
  for (BasicBlock *BB : Nest.blocks()) {
    if (!alwaysExecutes(*BB, Nest, DT))
      continue;
    for (Instruction &I : *BB)
      if (auto *Load = dyn_cast<LoadInst>(&I);
          Load && Load->isSimple() && Load->getType()->isIntOrPtrTy() &&
          Nest.isLoopInvariant(Load->getPointerOperand()) &&
          !isa<ConstantData>(Load->getPointerOperand()) &&
          !IsStoredTo(Load->getPointerOperand()))
        Stable.push_back(Load);
  }
  return Stable;
}

/// The outermost loop from which LICM could lift \p G if nothing aliased it.
static const Loop *findHome(const AccessGroup &G,
                            const NestAccesses &Accesses) {
  if (!G.isAffine())
    return nullptr;
  const Loop *Home = nullptr;
  for (const Access *A : G.Members)
    for (const Loop *L = A->Parent; Accesses.nest().contains(L);
         L = L->getParentLoop()) {
      if (G.Address->Form.strideIn(L) ||
          !alwaysExecutes(*A->Inst->getParent(), *L, Accesses.context().DT))
        break;
      // A store that may not execute cannot be moved out of the loop.
      bool Liftable = A->isStore() || none_of(G.Members, [&](const Access *B) {
                        return B->isStore() && L->contains(B->Inst);
                      });
      if (Liftable && (!Home || L->contains(Home)))
        Home = L;
    }
  return Home;
}

/// The groups that keep \p Cell inside \p Home, or the reason that no guard
/// before the nest can clear them.
static Expected<SmallVector<const AccessGroup *>>
findObstacles(const AccessGroup &Cell, const Loop &Home,
              const NestAccesses &Accesses, const Dependences &Deps) {
  SmallVector<const AccessGroup *> Obstacles;
  auto InHome = [&](const Access *A) { return Home.contains(A->Inst); };
  auto WritesInHome = [&](const Access *A) {
    return InHome(A) && A->isStore();
  };
  for (const AccessGroup &Other : Accesses.groups()) {
    bool Interferes = any_of(Cell.Members, WritesInHome)
                          ? any_of(Other.Members, InHome)
                          : any_of(Other.Members, WritesInHome);
    if (&Other == &Cell || !Interferes)
      continue;
    Dependence Kind = Deps.between(Cell, Other);
    if (Kind == Dependence::Absent)
      continue;
    const Instruction *Cause = Other.Members.front()->Inst;
    if (Kind == Dependence::Irregular)
      return refuse("Unbounded",
                    "the addresses of an access cannot be bounded beforehand",
                    Cause);
    // Over a whole nest, two parts of one array are likely to overlap.
    if (&Home != &Accesses.nest() && Cell.Address->Base == Other.Address->Base)
      return refuse("SameArray", "two accesses range over one array", Cause);
    Obstacles.push_back(&Other);
  }
  return Obstacles;
}

static Expected<Promotion> analyzeWith(Loop &Nest, const LoopContext &Context,
                                       ArrayRef<LoadInst *> Stable) {
  auto Analyzed = NestAccesses::analyze(Nest, Context, Stable);
  if (!Analyzed)
    return Analyzed.takeError();
  const NestAccesses &Accesses = **Analyzed;
  Promotion P{std::move(*Analyzed), Guard(Accesses), {}};
  Dependences Deps(Accesses);

  std::optional<Error> FirstMiss;
  SmallPtrSet<const AccessGroup *, 8> FreeInNest;
  for (const AccessGroup &Cell : Accesses.groups()) {
    const Loop *Home = findHome(Cell, Accesses);
    if (!Home)
      continue;
    auto Obstacles = findObstacles(Cell, *Home, Accesses, Deps);
    if (!Obstacles) {
      P.MissesCells = true;
      if (FirstMiss)
        consumeError(Obstacles.takeError());
      else
        FirstMiss = Obstacles.takeError();
      continue;
    }
    if (Home == &Nest && !Cell.hasStores())
      FreeInNest.insert(&Cell);
    if (!Obstacles->empty())
      ++(Cell.hasStores() ? P.Accumulators : P.InvariantLoads);
    for (const AccessGroup *Other : *Obstacles) {
      P.Checks.requireApart(Cell, *Other);
      P.Apart.emplace_back(&Cell, Other);
    }
  }
  if (FirstMiss) {
    if (P.Apart.empty())
      return std::move(*FirstMiss);
    consumeError(std::move(*FirstMiss));
  }
  if (P.Apart.empty())
    return refuse("NothingToPromote",
                  "aliasing keeps no accumulator or invariant load in memory");

  if (Nest.isInnermost() && Accesses.tripCount(Nest))
    P.Checks.requireTrips(Promotion::MinTrips);
  // The ranges were computed from these loads, so the guard must show that no
  // store in those ranges changes them.
  for (const LoadInst *Load : P.Checks.stableLoads())
    if (!FreeInNest.contains(Accesses.find(Load)->Group))
      return refuse("UnstableLoad", "a store may change a bound or a pointer",
                    Load);
  if (Error E = P.Checks.checkFeasible())
    return E;
  return P;
}

Expected<Promotion> Promotion::analyze(Loop &Nest, const LoopContext &Context) {
  if (Error E = checkSyncAtMost(Nest, Sync::None))
    return E;
  SmallVector<LoadInst *> Stable = findStableLoads(Nest, Context.DT);
  Expected<Promotion> P = analyzeWith(Nest, Context, Stable);
  if (P || Stable.empty())
    return P;
  consumeError(P.takeError());
  return analyzeWith(Nest, Context, {});
}
