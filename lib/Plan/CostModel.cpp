//===- CostModel.cpp - Cycles for a loop under a plan ---------------------===//

#include "gpuopt/Plan/CostModel.h"

#include "gpuopt/Plan/Latency.h"
#include "llvm/Analysis/LoopInfo.h"

#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include <cmath>

using namespace llvm;
using namespace gpuopt;

constexpr double SchedulersPerSM = 4;
constexpr unsigned TypicalBlockWarps = 8;
/// Cycles between the instructions of a warp that runs alone.
constexpr double LoneWarpCycles = 2;
constexpr double MemoryBytesPerCycle = 17;
/// Issue slots for entering the tiers, and for each tier and each batch.
constexpr double GuardSlots = 20, PretestSlots = 3, TierSlots = 5,
                 BatchSlots = 4;
/// Loads that did not fit at first are issued as the earlier ones are used.
constexpr double LaterRoundShare = 0.7;
/// The lines that a warp touches when it looks up a small table.
constexpr double TableLines = 8;
/// ptxas issues a load that the whole warp shares shortly before its use.
constexpr double UniformLoadShare = 0.75;

Cost &Cost::operator+=(const Cost &Other) {
  Latency += Other.Latency;
  Issue += Other.Issue;
  Cache += Other.Cache;
  Memory += Other.Memory;
  Doubles += Other.Doubles;
  return *this;
}

Cost Cost::operator*(double Times) const {
  return {Latency * Times, Issue * Times, Cache * Times, Memory * Times,
          Doubles * Times};
}

double Cost::cycles(const Scenario &S, const Architecture &Arch,
                    unsigned Registers) const {
  double Busiest = std::max({Issue / SchedulersPerSM, Cache, Memory,
                             Doubles * WarpSize / Arch.DoubleLanes});
  double Resident = std::min<double>(
      S.WarpsPerSM,
      Arch.residentBlocks(Registers, TypicalBlockWarps * WarpSize) *
          TypicalBlockWarps);
  double LaterWarps = S.WarpsPerSM - Resident;
  // The first warps start together, so they all wait and then all work. Later
  // ones are spread out, and one's waiting overlaps another's work.
  return Latency + Resident * Busiest +
         std::hypot(std::ceil(LaterWarps / Resident) * Latency,
                    LaterWarps * Busiest);
}

static Cost slots(double Count) { return {Count * LoneWarpCycles, Count}; }

Cost gpuopt::blockCost(const BasicBlock &BB) {
  Cost Total;
  bool Waited = false;
  for (const Instruction &I : BB) {
    InstructionCost Own = costOf(I);
    Total += slots(Own.Slots);
    Total.Doubles += Own.Doubles;
    const Value *Pointer = getLoadStorePointerOperand(&I);
    if (!Pointer || !is_contained({MemorySpace::Global, MemorySpace::Generic},
                                  memorySpaceOf(Pointer)))
      continue;
    Total.Cache += 1;
    // The loads between two stores wait together.
    if (isa<LoadInst>(I) && !Waited)
      Total.Latency += MissLatency;
    Waited = isa<LoadInst>(I);
  }
  return Total;
}

static bool isWide(const AccessProfile &A, const TierPlan &T) {
  return is_contained(T.WideGroups, A.Of->Group->Index);
}

/// What one access asks of the SM in one iteration.
static Cost accessCost(const AccessProfile &A, const Loop &L,
                       const TierPlan *T) {
  bool Wide = T && isWide(A, *T);
  const AccessGroup &G = *A.Of->Group;
  std::optional<int64_t> Stride = G.constantStride(L);
  bool Overwritten = A.Of->isStore() && Stride == 0;
  if (T && (A.Reused || (Overwritten && A.Of->Unconditional)))
    return {};
  double Bytes = A.Of->Size;
  double Instructions = Wide ? Bytes / WideBytes : 1;
  Cost C = slots(Instructions + (G.isAffine() && !Stride ? 1 : 0));
  if (G.Space == MemorySpace::Constant || G.Space == MemorySpace::Parameter)
    return C * A.Lanes;

  // The cache serves one line of 128 bytes per cycle.
  bool Scattered = A.Pattern == ThreadPattern::Strided ||
                   A.Pattern == ThreadPattern::Irregular;
  bool OnChip = G.Space == MemorySpace::Shared || G.Space == MemorySpace::Local;
  C.Cache = A.Pattern == ThreadPattern::Uniform ? Instructions
            : Scattered && !OnChip
                ? Instructions * (isTableLookup(G, L) ? TableLines : WarpSize)
                : std::max(1.0, Bytes / 4);
  C = C * A.Lanes;
  if (OnChip || A.Cached || A.Reused)
    return C;
  C.Memory =
      Bytes * WarpSize / MemoryBytesPerCycle * (A.LanesAdjacent ? 1 : A.Lanes);
  // A thread that takes less than a sector at a time moves parts of it twice.
  if (Scattered &&
      (!Stride || std::abs(*Stride) * (T ? T->Factor : 1) < SectorBytes)) {
    C.Memory *= 2;
    C.Cache *= 1.25;
  }
  return C;
}

/// The registers that one more iteration in flight takes.
static double registersPerIteration(const LoopProfile &P, const TierPlan *T) {
  double Sum = 0;
  for (const AccessProfile &A : P.Accesses) {
    if (A.Of->isStore() || A.Reused || (T && !A.Early))
      continue;
    double Own =
        T && isWide(A, *T) ? A.Of->Size / 4.0 : divideCeil(A.Of->Size, 4);
    if (!A.Of->Group->isAffine() && !P.Freedom->conflicts().empty())
      Own += 2; // Its address waits for the check.
    // An address that is not a constant offset has registers of its own, until
    // the load has issued or the store has used it too.
    else if (!A.Of->Group->constantStride(P.loop()))
      Own += T && A.Of->Group->hasStores() ? 2 : 0.75;
    if (A.Pattern == ThreadPattern::Uniform && !P.Blocked &&
        !(T && T->Pipelined))
      Own *= UniformLoadShare;
    Sum += Own * A.Lanes;
  }
  return Sum;
}

/// The registers with one iteration in flight. A tier adds one for each stream
/// that moves.
static unsigned baseRegisters(const LoopProfile &P, const TierPlan *T) {
  if (!T)
    return P.Registers;
  return P.Registers +
         count_if(P.Freedom->accesses().groups(), [&](const AccessGroup &G) {
           return G.isAffine() && G.constantStride(P.loop()) != 0;
         });
}

unsigned gpuopt::registersFor(const LoopProfile &P, const TierPlan &T) {
  unsigned InFlight = (T.Pipelined ? 2 : 1) * T.Factor;
  return baseRegisters(P, &T) +
         std::ceil((InFlight - 1) * registersPerIteration(P, &T));
}

/// The throughput cost of one iteration, in tier \p T or else rolled.
static Cost iterationCost(const LoopProfile &P, const TierPlan *T) {
  Cost C = slots(P.Work);
  C.Doubles = P.Doubles;
  for (const AccessProfile &A : P.Accesses)
    C += accessCost(A, P.loop(), T);
  if (T)
    for (auto [Writer, Reader] : P.Freedom->conflicts())
      C += slots(Writer->isAffine() || Reader->isAffine() ? 4 : T->Factor);
  return C;
}

double gpuopt::batchSize(const LoopProfile &P, const TierPlan &T) {
  return iterationCost(P, &T).Issue * T.Factor + BatchSlots;
}

/// How many of \p Factor iterations fit in the budget at once.
static double inFlight(const LoopProfile &P, const TierPlan *T, unsigned Factor,
                       unsigned Budget) {
  double Free =
      std::max(0.0, static_cast<double>(Budget) - baseRegisters(P, T));
  return std::min<double>(
      Factor, 1 + Free / std::max(registersPerIteration(P, T), 1.0));
}

static double longestWait(const LoopProfile &P, unsigned Iterations,
                          bool EarlyOnly) {
  double Wait = 0;
  for (const AccessProfile &A : P.Accesses)
    if (!A.Of->isStore() && (A.Early || !EarlyOnly))
      Wait = std::max(
          Wait, loadLatency(*A.Of->Group, P.loop(), Iterations, A.Cached));
  return Wait;
}

static Cost batchCost(const LoopProfile &P, const TierPlan &T,
                      unsigned Budget) {
  Cost C = iterationCost(P, &T) * T.Factor;
  C += slots(BatchSlots);
  double Overlapped = inFlight(P, &T, T.Factor, Budget);
  double Rounds = 1 + LaterRoundShare * (T.Factor / Overlapped - 1);
  double Waiting = P.EarlyLevels * longestWait(P, T.Factor, true) * Rounds;
  bool Serial = any_of(P.Accesses, [](const AccessProfile &A) {
    return !A.Of->isStore() && !A.Early;
  });
  double Path = (P.Blocked && Serial) || P.Branches
                    ? P.BatchedPath
                    : P.BatchedPath / Overlapped;
  double Working = std::max(C.Latency, T.Factor * std::max(P.Recurrence, Path));
  C.Latency = T.Pipelined ? std::max(Waiting, Working) : Waiting + Working;
  return C;
}

/// \p Trips iterations of the loop as LLVM and ptxas unroll it.
static Cost rolledCost(const LoopProfile &P, unsigned Budget, unsigned Trips) {
  constexpr double UnrolledSlots = 96;
  constexpr unsigned MaxFactor = 8, RemainderFactor = 4;
  Cost Single = iterationCost(P, nullptr), Unrolled = Single;
  const NestAccesses &Accesses = P.Freedom->accesses();
  unsigned Factor = 1;
  if (Accesses.tripCount(P.loop()) && !P.Strided &&
      !(hasUnrollTransformation(&P.loop()) & TM_Disable))
    Factor = std::clamp<unsigned>(UnrolledSlots / (Single.Issue + P.Overhead),
                                  1, MaxFactor);
  Single += slots(P.Overhead);
  Single.Latency = std::max(Single.Latency, P.RolledPath);
  Unrolled += slots(P.Overhead / Factor);
  if (P.Blocked || Factor == 1) {
    Unrolled.Latency = std::max(Unrolled.Latency, P.RolledPath);
  } else {
    double Overlapped =
        inFlight(P, nullptr, std::min(Factor, std::max(Trips, 1U)), Budget);
    Unrolled.Latency =
        P.LoadLevels * longestWait(P, Overlapped, false) / Overlapped +
        std::max({Unrolled.Latency, P.Recurrence, P.BatchedPath / Overlapped});
  }
  unsigned Singles = Trips % std::min(Factor, RemainderFactor);
  return Single * Singles += Unrolled * (Trips - Singles);
}

unsigned gpuopt::tripsIn(const Scenario &S, const LoopProfile &P) {
  constexpr unsigned LongestRaggedTrips = 128;
  unsigned Guess = P.Strided  ? S.StridedTrips
                   : P.Ragged ? std::min(S.InnerTrips, LongestRaggedTrips)
                              : S.InnerTrips;
  const TripCount *Count = P.Freedom->accesses().tripCount(P.loop());
  if (Count && Count->constant())
    return *Count->constant();
  return P.MaxTrips ? std::min(Guess, P.MaxTrips) : Guess;
}

Cost gpuopt::loopCost(const LoopProfile &P, const LoopPlan &Plan,
                      unsigned Budget, const Scenario &S) {
  unsigned Left = tripsIn(S, P);
  Cost Total;
  if (Plan.Tiers.empty())
    return rolledCost(P, Budget, Left);
  if (Left < Plan.MinTrips)
    return slots(PretestSlots * (P.Strided ? 3 : 1)) +=
           rolledCost(P, Budget, Left);
  Total +=
      slots(GuardSlots * (P.Strided ? 3 : 1) + TierSlots * Plan.Tiers.size());
  // Some thread of a warp is likely to need the longest peel.
  constexpr unsigned LongestPeel = 3;
  if (Plan.Tiers.front().Peel)
    Total += rolledCost(P, Budget, 1) * LongestPeel;
  for (const TierPlan &T : Plan.Tiers) {
    unsigned Batches = Left / T.Factor;
    Total += batchCost(P, T, Budget) * Batches;
    // Some shorter row of the warp may well have a longer remainder.
    Left = P.Ragged ? (Left % T.Factor + std::min(Left, T.Factor - 1)) / 2
                    : Left % T.Factor;
  }
  return Total += rolledCost(P, Budget, Left);
}
