//===- LoopProfile.cpp - One iteration, as the cost model sees it ---------===//

#include "gpuopt/Plan/LoopProfile.h"
#include "gpuopt/Analysis/LoopTags.h"
#include "gpuopt/Analysis/RegisterPressure.h"
#include "gpuopt/Plan/Latency.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace gpuopt;

/// Whether an earlier access of the batch already has the value of \p Load.
static bool isReused(const Access &Load, const Loop &L) {
  if (!Load.Group->isAffine())
    return false;
  if (Load.Group->constantStride(L) == 0)
    return true;
  return any_of(Load.Group->Members, [&](const Access *Other) {
    std::optional<int64_t> Distance = dependenceDistance(*Other, Load, L);
    constexpr int64_t Window = 4;
    return Other->Unconditional && Distance && *Distance <= Window &&
           (*Distance > 0 || (*Distance == 0 && precedes(*Other, Load)));
  });
}

/// \p Step is the distance to the next thread's address, or null.
static bool isCached(const Access &A, const SCEV *Step, const Loop &L,
                     ScalarEvolution &SE) {
  // In a[i - 1] + a[i + 1], the next thread but one has the other cell.
  bool NeighbourHasIt =
      Step && constantOf(Step) == A.Size &&
      any_of(A.Group->Members, [&](const Access *Other) {
        return precedes(*Other, A) && Other->Shift == A.Shift &&
               std::abs(Other->Offset - A.Offset) <= SectorBytes;
      });
  // In a[i + j], the next thread had it an iteration ago.
  bool Slides = Step && constantOf(Step) &&
                constantOf(Step) == A.Group->constantStride(L);
  return !A.isStore() &&
         (NeighbourHasIt || Slides || A.Group->constantStride(L) == 0 ||
          isTableLookup(*A.Group, L) || isSharedBetweenBlocks(A, SE));
}

/// The instructions that batches keep: those that a stored value, an irregular
/// address, a branch or a result depends on.
static SmallPtrSet<const Instruction *, 32>
findUsefulWork(const NestAccesses &Accesses) {
  const Loop &L = Accesses.nest();
  SmallVector<const Instruction *> Worklist;
  for (const BasicBlock *BB : L.blocks())
    for (const Instruction &I : *BB)
      if (I.mayHaveSideEffects() ||
          (I.isTerminator() && BB != L.getLoopLatch()) ||
          any_of(I.users(), [&](const User *U) {
            return !L.contains(cast<Instruction>(U));
          }))
        Worklist.push_back(&I);

  SmallPtrSet<const Instruction *, 32> Useful;
  while (!Worklist.empty()) {
    const Instruction *I = Worklist.pop_back_val();
    if (!Useful.insert(I).second)
      continue;
    const Access *A = Accesses.find(I);
    for (const Value *Op : I->operands())
      if (!L.isLoopInvariant(Op) &&
          !(A && A->Group->isAffine() && Op == A->pointer()))
        Worklist.push_back(cast<Instruction>(Op));
  }
  return Useful;
}

namespace {
/// When a value is ready, counted in each of the ways that the profile needs.
struct Readiness {
  double Rolled = 0;
  double Batched = 0;
  /// From the previous iteration's results; negative if it needs none.
  double Carried = -1;
  unsigned Loads = 0;

  void waitFor(const Readiness &Other) {
    Rolled = std::max(Rolled, Other.Rolled);
    Batched = std::max(Batched, Other.Batched);
    Carried = std::max(Carried, Other.Carried);
    Loads = std::max(Loads, Other.Loads);
  }
  void delay(double RolledBy, double BatchedBy) {
    Rolled += RolledBy;
    Batched += BatchedBy;
    if (Carried >= 0)
      Carried += BatchedBy;
  }
};
} // namespace

static void measurePaths(LoopProfile &P,
                         const SmallPtrSetImpl<const Instruction *> &Useful) {
  const NestAccesses &Accesses = P.Freedom->accesses();
  const Loop &L = P.loop();
  DenseMap<const Value *, Readiness> Ready;
  Readiness LastBlocker;
  for (const BasicBlock *BB : Accesses.blocks())
    for (const Instruction &I : *BB) {
      if (!Useful.contains(&I))
        continue;
      Readiness R;
      if (isa<PHINode>(I) && BB == L.getHeader())
        R.Carried = 0;
      else
        for (const Value *Op : I.operands())
          R.waitFor(Ready.lookup(Op));

      InstructionCost Cost = costOf(I);
      const Access *A = Accesses.find(&I);
      if (A && !A->isStore()) {
        const AccessProfile &Load = P.Accesses[A->Order];
        double Wait = !isReused(*A, L)
                          ? loadLatency(*A->Group, L, 1, Load.Cached)
                      : A->Group->hasStores() ? L2Latency
                                              : HitLatency;
        R.Rolled = std::max(R.Rolled, LastBlocker.Rolled);
        R.Batched = Load.Early ? 0 : std::max(R.Batched, LastBlocker.Batched);
        if (Load.Early)
          R.Carried = Load.Reused && A->Group->hasStores() ? 0 : -1;
        R.delay(Wait, Load.Early ? 0 : Wait);
        P.LoadLevels = std::max(P.LoadLevels, ++R.Loads);
        if (Load.Early)
          P.EarlyLevels = std::max(P.EarlyLevels, R.Loads);
      } else {
        R.delay(Cost.Latency, Cost.Latency);
      }
      P.Branches |= Cost.Branches;
      if (Cost.Branches || (A && A->isStore())) {
        P.Blocked = true;
        LastBlocker.waitFor(R);
      }
      if (A && A->isStore() && A->Group->hasLoads())
        P.Recurrence = std::max(P.Recurrence, R.Carried);
      P.RolledPath = std::max(P.RolledPath, R.Rolled);
      P.BatchedPath = std::max(P.BatchedPath, R.Batched);
      Ready[&I] = R;
    }
  for (const PHINode &Phi : L.getHeader()->phis())
    P.Recurrence = std::max(
        P.Recurrence,
        Ready.lookup(Phi.getIncomingValueForBlock(L.getLoopLatch())).Carried);
}

unsigned gpuopt::instructionCount(const Loop &L) {
  unsigned Count = 0;
  for (const BasicBlock *BB : L.blocks())
    Count += BB->size();
  return Count;
}

bool gpuopt::isStridedLoop(const Loop &L, ScalarEvolution &SE) {
  std::optional<Loop::LoopBounds> Bounds = L.getBounds(SE);
  return Bounds && !isa_and_nonnull<Constant>(Bounds->getStepValue());
}

static bool hasRaggedTrips(const NestAccesses &Accesses) {
  const TripCount *Count = Accesses.tripCount(Accesses.nest());
  return Count && hasLeaf(Count->Distance, [](Value *Leaf) {
           const auto *Load = dyn_cast<LoadInst>(Leaf);
           return Load && memorySpaceOf(Load->getPointerOperand()) !=
                              MemorySpace::Parameter;
         });
}

LoopProfile::LoopProfile(const Batching &Freedom, unsigned Pressure,
                         JamShape Jam)
    : Freedom(&Freedom), Registers(Pressure) {
  const NestAccesses &All = Freedom.accesses();
  const Loop &L = loop();
  Strided = isStridedLoop(L, All.context().SE);
  Ragged = hasRaggedTrips(All);
  Jammed =
      Jam.Outer || (L.getParentLoop() && jamFactorOf(*L.getParentLoop()) > 1);
  MaxTrips = All.context().SE.getSmallConstantMaxTripCount(&L);
  // A block that shares out a tile has few cells of it for each thread.
  constexpr unsigned TileTrips = 3;
  if (Strided && any_of(All.groups(), [&](const AccessGroup &G) {
        return G.Space == MemorySpace::Shared && G.constantStride(L) != 0;
      }))
    MaxTrips = TileTrips;
  for (const Access &A : All.accesses()) {
    bool Early =
        !A.isStore() && A.Unconditional && Freedom.loadsEarly(*A.Group);
    unsigned Lanes = Jam.Factor;
    bool Adjacent = false;
    if (Jam.Outer) {
      std::optional<int64_t> LaneStride =
          Jam.Outer->find(A.Inst)->Group->constantStride(Jam.Outer->nest());
      Adjacent = LaneStride && std::abs(*LaneStride) < SectorBytes;
      if (LaneStride == 0)
        Lanes = 1;
      else if (!LaneStride)
        Registers += 2 * (Lanes - 1); // A pointer for each lane.
    }
    ThreadPattern Threads = patternAcrossThreads(A, All.context().SE);
    Accesses.push_back({&A, Threads.Shape, Lanes, Adjacent, Early,
                        Early && isReused(A, L),
                        isCached(A, Threads.Step, L, All.context().SE)});
  }

  SmallPtrSet<const Instruction *, 32> Useful = findUsefulWork(All);
  for (const BasicBlock *BB : All.blocks())
    for (const Instruction &I : *BB) {
      if (All.find(&I))
        continue;
      InstructionCost Cost = costOf(I);
      (Useful.contains(&I) ? Work : Overhead) += Cost.Slots * Jam.Factor;
      Doubles += Cost.Doubles * Jam.Factor;
      if (isa<PHINode>(I) && BB == L.getHeader() && Useful.contains(&I))
        Registers +=
            (Jam.Factor - 1) * registersFor(I.getType(), I.getDataLayout());
    }
  measurePaths(*this, Useful);
}
