//===- ArrayPlanner.cpp - Which private arrays become registers -----------===//

#include "gpuopt/Plan/ArrayPlanner.h"
#include "gpuopt/Analysis/Refusal.h"
#include "gpuopt/Plan/LoopProfile.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace gpuopt;

/// Leaves a thread about a hundred of its registers for everything else.
constexpr uint64_t MaxArrayBytes = 640;
constexpr uint64_t MaxAddedInstructions = 6000;

using LoopSet = SmallSetVector<Loop *, 8>;

/// The instructions that completely unrolling \p Unrolled adds.
static uint64_t growthOf(const LoopSet &Unrolled, const Function &Kernel,
                         const LoopContext &Context) {
  uint64_t Added = 0;
  for (const BasicBlock &BB : Kernel) {
    uint64_t Copies = 1;
    for (Loop *L = Context.LI.getLoopFor(&BB); L; L = L->getParentLoop())
      if (Unrolled.contains(L))
        Copies = SaturatingMultiply<uint64_t>(
            Copies, Context.SE.getSmallConstantMaxTripCount(L));
    Added = SaturatingMultiplyAdd<uint64_t>(Copies - 1, BB.size(), Added);
  }
  return Added;
}

/// Whether unrolling \p L lets a loop around it keep a few cells in registers.
/// LLVM does that by itself only where the trip count is exact.
static bool isShortAndRepeated(const Loop &L, ScalarEvolution &SE) {
  constexpr unsigned MaxTrips = 8, MaxInstructions = 40;
  return L.isInnermost() && L.getParentLoop() &&
         SE.getSmallConstantMaxTripCount(&L) <= MaxTrips &&
         instructionCount(L) <= MaxInstructions;
}

SmallVector<Loop *> gpuopt::planPrivateArrays(
    Function &Kernel, const LoopContext &Context,
    function_ref<void(const Instruction &, Error)> OnRefusal) {
  LoopSet Unrolled;
  uint64_t Bytes = 0;
  auto Promote = [&](const AllocaInst &Storage, const LoopSet &Loops) {
    uint64_t Size = *Storage.getAllocationSize(Storage.getDataLayout());
    if (Bytes + Size > MaxArrayBytes)
      return refuse("LargeArray", "it would not fit the registers");
    LoopSet More = Unrolled;
    More.insert_range(Loops);
    if (growthOf(More, Kernel, Context) > MaxAddedInstructions)
      return refuse("TooMuchCode",
                    "unrolling the loops that index it would be too much code");
    Bytes += Size;
    Unrolled = std::move(More);
    return Error(Error::success());
  };
  for (AllocaInst *Storage : stackObjectsOf(Kernel)) {
    LoopSet Loops;
    Error Refused = Error::success();
    for (Use *U : addressUsesOf(*Storage)) {
      Expected<SmallVector<Loop *>> Indexing = loopsIndexing(*U, Context);
      if (Indexing)
        Loops.insert_range(*Indexing);
      else if (Refused)
        consumeError(Indexing.takeError());
      else
        Refused = Indexing.takeError();
    }
    if (!Refused && !Loops.empty())
      Refused = Promote(*Storage, Loops);
    if (!Refused)
      continue;
    // A struct or a buffer for printf was never a candidate.
    if (Storage->getAllocatedType()->isArrayTy() || !Loops.empty())
      OnRefusal(*Storage, std::move(Refused));
    else
      consumeError(std::move(Refused));
    for (Loop *L : Loops)
      if (isShortAndRepeated(*L, Context.SE))
        Unrolled.insert(L);
  }
  return SmallVector<Loop *>(Unrolled.getArrayRef());
}
