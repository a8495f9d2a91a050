//===- Synchronization.cpp - How threads interact -------------------------===//

#include "gpuopt/Analysis/Synchronization.h"
#include "gpuopt/Analysis/Accesses.h"
#include "gpuopt/Analysis/Assembly.h"
#include "gpuopt/Analysis/Callees.h"
#include "gpuopt/Analysis/Kernel.h"
#include "gpuopt/Analysis/Refusal.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;
using namespace gpuopt;

static Sync classifyCall(const CallBase &Call) {
  if (Call.isInlineAsm())
    return isPureAssembly(Call) ? Sync::None : Sync::InlineAsm;
  if (Call.cannotDuplicate() || Call.hasOperandBundles())
    return isa<AssumeInst>(Call) ? Sync::None : Sync::UnknownCall;
  if (const auto *Intrinsic = dyn_cast<IntrinsicInst>(&Call)) {
    if (Intrinsic->isAssumeLikeIntrinsic())
      return Sync::None;
    StringRef Name = Intrinsic->getCalledFunction()->getName();
    auto IsOneOf = [&](std::initializer_list<StringRef> Prefixes) {
      return any_of(Prefixes, [&](StringRef P) { return Name.starts_with(P); });
    };
    if (IsOneOf({"llvm.nvvm.shfl.sync", "llvm.nvvm.vote.", "llvm.nvvm.match.",
                 "llvm.nvvm.redux."}))
      return Sync::WarpExchange;
    if (IsOneOf({"llvm.nvvm.barrier.cta.", "llvm.nvvm.bar.warp.sync"}))
      return Sync::Barrier;
    if (IsOneOf({"llvm.nvvm.membar", "llvm.nvvm.fence",
                 "llvm.nvvm.griddepcontrol"}))
      return Sync::Fence;
    if (IsOneOf({"llvm.nvvm.atomic"}))
      return Sync::Atomic;
  }
  bool Pure = Call.doesNotAccessMemory() && Call.willReturn() &&
              Call.doesNotThrow() && !Call.isConvergent();
  return Pure ? Sync::None : Sync::UnknownCall;
}

Sync gpuopt::classifySync(const Instruction &I) {
  if (isa<FenceInst>(I))
    return Sync::Fence;
  if (I.isAtomic())
    return Sync::Atomic;
  if (I.isVolatile())
    return Sync::Volatile;
  if (const auto *Call = dyn_cast<CallBase>(&I))
    return classifyCall(*Call);
  bool Modelled = isa<LoadInst, StoreInst>(I) ||
                  !(I.mayReadOrWriteMemory() || isa<AllocaInst>(I));
  return Modelled ? Sync::None : Sync::UnknownCall;
}

StringRef gpuopt::describe(Sync Kind) {
  switch (Kind) {
  case Sync::None:
    return "nothing";
  case Sync::WarpExchange:
    return "a warp shuffle or vote";
  case Sync::Barrier:
    return "a barrier";
  case Sync::Fence:
    return "a fence";
  case Sync::Atomic:
    return "an atomic operation";
  case Sync::Volatile:
    return "a volatile access";
  case Sync::InlineAsm:
    return "inline assembly";
  case Sync::UnknownCall:
    return "a call with unknown effects";
  }
  llvm_unreachable("unknown kind of synchronisation");
}

SyncPoint gpuopt::findWorstSync(const Loop &L) {
  SyncPoint Worst;
  for (const BasicBlock *BB : L.blocks())
    for (const Instruction &I : *BB)
      if (Sync Kind = classifySync(I); Kind > Worst.Kind)
        Worst = {Kind, &I};
  return Worst;
}

Error gpuopt::checkSyncAtMost(const Loop &L, Sync Allowed) {
  if (SyncPoint Worst = findWorstSync(L); Worst.Kind > Allowed)
    return refuse("Synchronizes", "the loop contains " + describe(Worst.Kind),
                  Worst.At);
  return Error::success();
}

/// Whether \p I could be the read with which a thread polls memory.
static bool mayPoll(const Instruction &I) {
  Sync Kind = classifySync(I);
  if (Kind == Sync::InlineAsm)
    return !staysInWarp(I); // It may hold the whole loop.
  if ((Kind != Sync::Atomic && Kind != Sync::Volatile) || I.use_empty())
    return false;
  auto *BB = const_cast<BasicBlock *>(I.getParent());
  SmallVector<BasicBlock *> Next(successors(BB));
  // In a callee, the loop may be in the caller.
  return !isKernel(*I.getFunction()) ||
         (!Next.empty() && isPotentiallyReachableFromMany(Next, BB, nullptr));
}

bool gpuopt::mayWaitForOtherBlocks(const Function &Kernel) {
  return findReached(Kernel, [](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    bool CalleeUnknown =
        Call && !Call->isInlineAsm() && !Call->getCalledFunction();
    return CalleeUnknown || mayPoll(I) || classifySync(I) == Sync::Fence;
  });
}

/// Clang gives CUDA's relaxed atomics the strongest order, so that says
/// nothing.
static bool asksToAcquire(const Instruction &I) {
  auto Order = AtomicOrdering::Monotonic;
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I))
    Order = Update->getOrdering();
  else if (const auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I))
    Order = Exchange->getMergedOrdering();
  return is_contained({AtomicOrdering::Acquire, AtomicOrdering::AcquireRelease},
                      Order);
}

/// Whether \p I could tell a thread that others have written global memory.
static bool mayAcquire(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  switch (classifySync(I)) {
  case Sync::None:
  case Sync::WarpExchange:
  case Sync::Barrier:
    return false;
  case Sync::Fence:
    return true;
  case Sync::Atomic:
    return !I.use_empty() || isa<LoadInst>(I) || asksToAcquire(I);
  case Sync::Volatile:
    return I.mayReadFromMemory() && !isa<StoreInst>(I) &&
           (Call || memorySpaceOf(getLoadStorePointerOperand(&I)) !=
                        MemorySpace::Shared);
  case Sync::InlineAsm:
    return !staysInWarp(I);
  case Sync::UnknownCall:
    // A callee with a body is looked at itself.
    return Call && !isa<MemIntrinsic>(I) && !Call->doesNotReturn() &&
           !Call->onlyReadsMemory() && !knownCallee(*Call) &&
           Call->getCalledOperand()->getName() != "vprintf";
  }
  llvm_unreachable("unknown kind of synchronisation");
}

Error gpuopt::checkNoAcquire(const Function &Kernel) {
  if (const Instruction *I = findReached(Kernel, mayAcquire))
    return refuse("Acquires",
                  "after " + describe(classifySync(*I)) +
                      ", the kernel may read what others have written",
                  I);
  return Error::success();
}

bool gpuopt::synchronizes(const Function &F) {
  return findReached(F, [](const Instruction &I) {
    return classifySync(I) == Sync::Barrier || mayAcquire(I);
  });
}

// UniformityAnalysis is of no use here: on NVPTX it takes every call to be
// divergent, blockIdx and blockDim among them.
static bool isBlockUniform(const Value *V, unsigned &Fuel) {
  if (isa<Constant>(V))
    return true;
  if (const auto *Param = dyn_cast<Argument>(V))
    return isKernel(*Param->getParent());
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || Fuel == 0)
    return false;
  --Fuel;
  if (const auto *Call = dyn_cast<IntrinsicInst>(I);
      Call && !isa<MinMaxIntrinsic>(Call)) {
    StringRef Name = Call->getCalledFunction()->getName();
    return Name.consume_front("llvm.nvvm.read.ptx.sreg.") &&
           is_contained({"ctaid", "nctaid", "ntid", "warpsize"},
                        Name.split('.').first);
  }
  if (const auto *Load = dyn_cast<LoadInst>(I)) {
    if (!readOnlyParameterOf(*Load))
      return false;
  } else if (!isa<BinaryOperator, CastInst, CmpInst, SelectInst,
                  GetElementPtrInst, MinMaxIntrinsic>(I)) {
    return false;
  }
  return all_of(I->operands(),
                [&](const Value *Op) { return isBlockUniform(Op, Fuel); });
}

bool gpuopt::isBlockUniform(const Value *V) {
  unsigned Fuel = 64;
  return ::isBlockUniform(V, Fuel);
}
