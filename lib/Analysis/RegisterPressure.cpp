//===- RegisterPressure.cpp - Registers from liveness ---------------------===//

#include "gpuopt/Analysis/RegisterPressure.h"
#include "gpuopt/Analysis/Accesses.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace gpuopt;

/// The stack pointer, ptxas's two reserved registers, and scratch.
constexpr unsigned FixedRegisters = 8;

unsigned gpuopt::registersFor(Type *Ty, const DataLayout &DL) {
  // Predicates have a register file of their own.
  if (!Ty->isSized() || Ty->isIntegerTy(1))
    return 0;
  return divideCeil(DL.getTypeStoreSize(Ty).getFixedValue(), 4);
}

/// Zero for what machine code reads from the constant bank, or folds.
static unsigned weightOf(const Instruction &I) {
  if (isa<AllocaInst>(I))
    return 0;
  if (const auto *Load = dyn_cast<LoadInst>(&I);
      Load &&
      memorySpaceOf(Load->getPointerOperand()) == MemorySpace::Parameter)
    return 0;
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I);
      Call && Call->getCalledFunction()->getName().starts_with(
                  "llvm.nvvm.read.ptx.sreg.n"))
    return 0;
  return registersFor(I.getType(), I.getDataLayout());
}

/// A constant offset folds into the access, which keeps its base alive instead.
static const Instruction *holderOf(const Value *V) {
  while (const auto *GEP = dyn_cast<GetElementPtrInst>(V)) {
    if (!GEP->hasAllConstantIndices())
      break;
    V = GEP->getPointerOperand();
  }
  return dyn_cast<Instruction>(V);
}

using LiveSet = SmallPtrSet<const Instruction *, 16>;

/// Walks back from each use to its definition.
static DenseMap<const BasicBlock *, LiveSet> computeLiveOut(const Function &F) {
  DenseMap<const BasicBlock *, LiveSet> LiveOut;
  SmallVector<const BasicBlock *> Worklist;
  for (const Instruction &User : instructions(F))
    for (const Use &U : User.operands()) {
      const Instruction *Def = holderOf(U);
      if (!Def)
        continue;
      if (const auto *Phi = dyn_cast<PHINode>(&User))
        Worklist.push_back(Phi->getIncomingBlock(U));
      else if (User.getParent() != Def->getParent())
        append_range(Worklist, predecessors(User.getParent()));
      while (!Worklist.empty()) {
        const BasicBlock *BB = Worklist.pop_back_val();
        if (LiveOut[BB].insert(Def).second && BB != Def->getParent())
          append_range(Worklist, predecessors(BB));
      }
    }
  return LiveOut;
}

RegisterPressure::RegisterPressure(const Function &F) {
  DenseMap<const BasicBlock *, LiveSet> LiveOut = computeLiveOut(F);
  DenseMap<const Instruction *, unsigned> Weight;
  for (const Instruction &I : instructions(F))
    Weight[&I] = weightOf(I);

  for (const BasicBlock &BB : F) {
    LiveSet &Live = LiveOut[&BB];
    unsigned Current = 0;
    for (const Instruction *I : Live)
      Current += Weight[I];
    unsigned Most = Current;
    for (const Instruction &I : reverse(BB)) {
      if (isa<PHINode>(I))
        break;
      if (Live.erase(&I))
        Current -= Weight[&I];
      for (const Value *Op : I.operands())
        if (const Instruction *Def = holderOf(Op);
            Def && Live.insert(Def).second)
          Current += Weight[Def];
      Most = std::max(Most, Current);
    }
    Peak[&BB] = Most + FixedRegisters;
    Overall = std::max(Overall, Peak[&BB]);
  }
}

unsigned RegisterPressure::in(const Loop &L) const {
  unsigned Most = 0;
  for (const BasicBlock *BB : L.blocks())
    Most = std::max(Most, Peak.lookup(BB));
  return Most;
}
