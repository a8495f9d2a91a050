//===- Lookahead.cpp - What later iterations can compute now --------------===//

#include "gpuopt/Analysis/Lookahead.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace gpuopt;

bool Lookahead::isSafeEarly(const Instruction &I, bool FromLoads) const {
  const Loop &L = Accesses.nest();
  const LoopContext &Context = Accesses.context();
  if (isa<PHINode>(I) || I.mayReadOrWriteMemory() ||
      Context.LI.getLoopFor(I.getParent()) != &L)
    return false;
  // The loop is bound to divide by this divisor. A loaded dividend may be
  // stale, though, and overflow a signed division.
  if (I.isIntDivRem() && L.isLoopInvariant(I.getOperand(1)) &&
      alwaysExecutes(*I.getParent(), L, Context.DT) &&
      (!FromLoads || I.getOpcode() == Instruction::UDiv ||
       I.getOpcode() == Instruction::URem))
    return true;
  const auto *Call = dyn_cast<CallBase>(&I);
  return isSafeToSpeculativelyExecute(&I) && !(Call && Call->isConvergent());
}

/// Whether \p Phi is a counter, a random number generator or the like.
bool Lookahead::isFreeOfLoads(PHINode &Phi) const {
  const Loop &L = Accesses.nest();
  SmallSetVector<Instruction *, 8> Slice;
  Slice.insert(&Phi);
  for (unsigned Next = 0; Next != Slice.size(); ++Next) {
    Instruction *I = Slice[Next];
    bool Carried = isa<PHINode>(I) && I->getParent() == L.getHeader();
    if (!Carried && !isSafeEarly(*I, /*FromLoads=*/false))
      return false;
    for (Value *Op : I->operands())
      if (!L.isLoopInvariant(Op))
        Slice.insert(cast<Instruction>(Op));
  }
  return true;
}

std::optional<unsigned> Lookahead::compute(Instruction &I) {
  if (auto *Phi = dyn_cast<PHINode>(&I))
    return isFreeOfLoads(*Phi) ? std::optional(0U) : std::nullopt;
  unsigned Level = 0;
  for (Value *Op : I.operands()) {
    std::optional<unsigned> OperandLevel = level(Op);
    if (!OperandLevel)
      return std::nullopt;
    Level = std::max(Level, *OperandLevel);
  }
  if (const Access *A = Accesses.find(&I))
    return MayLoad(*A) ? std::optional(Level + 1) : std::nullopt;
  return isSafeEarly(I, Level > 0) ? std::optional(Level) : std::nullopt;
}

std::optional<unsigned> Lookahead::level(Value *V) {
  if (Accesses.nest().isLoopInvariant(V))
    return 0;
  if (auto Found = Levels.find(V); Found != Levels.end())
    return Found->second;
  std::optional<unsigned> Level = compute(*cast<Instruction>(V));
  return Levels[V] = Level;
}
