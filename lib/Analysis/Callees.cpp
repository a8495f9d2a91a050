//===- Callees.cpp - What may be done with a call -------------------------===//

#include "gpuopt/Analysis/Callees.h"
#include "gpuopt/Analysis/Kernel.h"
#include "gpuopt/Analysis/Refusal.h"
#include "gpuopt/Analysis/Synchronization.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/InlineCost.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Attributes.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace gpuopt;

Function *gpuopt::knownCallee(const CallBase &Call) {
  Function *Callee = Call.getCalledFunction();
  return Callee && !Callee->isDeclaration() && !Callee->isInterposable() &&
                 !Callee->isVarArg() && !isKernel(*Callee)
             ? Callee
             : nullptr;
}

SmallVector<CallBase *> gpuopt::knownCallsOf(Function &F) {
  SmallVector<CallBase *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I); Call && knownCallee(*Call))
      Calls.push_back(Call);
  return Calls;
}

Error gpuopt::checkInlinable(CallBase &Call) {
  Function &Callee = *Call.getCalledFunction();
  if (Call.isNoInline() || Callee.hasOptNone())
    return refuse("NoInline", "it is marked noinline", &Call);
  if (findReached(Callee, [&](const Instruction &I) {
        const auto *Inner = dyn_cast<CallBase>(&I);
        return Inner && Inner->getCalledFunction() == &Callee;
      }))
    return refuse("Recursive", "it is recursive", &Call);
  if (!AttributeFuncs::areInlineCompatible(*Call.getCaller(), Callee))
    return refuse("Incompatible", "it was compiled with other options", &Call);
  if (InlineResult Viable = isInlineViable(Callee); !Viable.isSuccess())
    return refuse("NotViable", Viable.getFailureReason(), &Call);
  return Error::success();
}

bool gpuopt::isOnlyLoadedFrom(const Value &Pointer) {
  SmallSetVector<const Value *, 16> Derived;
  Derived.insert(&Pointer);
  for (unsigned Next = 0; Next != Derived.size(); ++Next)
    for (const Use &U : Derived[Next]->uses()) {
      const User *By = U.getUser();
      const auto *Call = dyn_cast<CallBase>(By);
      bool OnlyReads =
          Call ? Call->isArgOperand(&U) &&
                     Call->onlyReadsMemory(U.getOperandNo()) &&
                     Call->doesNotCapture(U.getOperandNo())
               : isa<ICmpInst>(By) ||
                     (isa<LoadInst>(By) && cast<LoadInst>(By)->isSimple());
      if (isa<GetElementPtrInst, AddrSpaceCastInst, PHINode, SelectInst>(By))
        Derived.insert(By);
      else if (!OnlyReads)
        return false;
    }
  return true;
}

/// Whether an iteration of \p L can end without running one of \p Calls.
static bool canAvoid(ArrayRef<CallBase *> Calls, const Loop &L) {
  SmallSetVector<const BasicBlock *, 8> Reached;
  Reached.insert(L.getHeader());
  for (unsigned Next = 0; Next != Reached.size(); ++Next) {
    const BasicBlock *BB = Reached[Next];
    // A callee that traps or exits also ends the iteration.
    auto Stop = find_if(*BB, [&](const Instruction &I) {
      return is_contained(Calls, &I) ||
             (isa<CallBase>(I) &&
              !isGuaranteedToTransferExecutionToSuccessor(&I));
    });
    if (Stop != BB->end() && is_contained(Calls, &*Stop))
      continue;
    if (Stop != BB->end() || L.isLoopLatch(BB) || L.isLoopExiting(BB))
      return true;
    Reached.insert_range(successors(BB));
  }
  return false;
}

SmallVector<SmallVector<CallBase *>> gpuopt::findRepeatedCalls(const Loop &L) {
  SmallVector<SmallVector<CallBase *>> Groups;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB) {
      auto *Call = dyn_cast<CallBase>(&I);
      if (!Call || !knownCallee(*Call) || classifySync(I) != Sync::None ||
          !L.hasLoopInvariantOperands(Call))
        continue;
      auto *Group = find_if(Groups, [&](ArrayRef<CallBase *> Calls) {
        return Calls.front()->isIdenticalTo(Call);
      });
      (Group == Groups.end() ? Groups.emplace_back() : *Group).push_back(Call);
    }
  erase_if(Groups,
           [&](ArrayRef<CallBase *> Calls) { return canAvoid(Calls, L); });
  return Groups;
}
