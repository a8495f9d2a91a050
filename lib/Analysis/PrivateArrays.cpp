//===- PrivateArrays.cpp - Arrays that could be registers -----------------===//

#include "gpuopt/Analysis/PrivateArrays.h"
#include "gpuopt/Analysis/LoopTags.h"
#include "gpuopt/Analysis/Refusal.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace gpuopt;

SmallVector<AllocaInst *> gpuopt::stackObjectsOf(Function &F) {
  SmallVector<AllocaInst *> Objects;
  for (Instruction &I : F.getEntryBlock())
    if (auto *Object = dyn_cast<AllocaInst>(&I);
        Object && Object->isStaticAlloca())
      Objects.push_back(Object);
  return Objects;
}

/// Adds the loops whose counters \p Index is computed from.
static Error findLoopsBehind(Value *Index, const Instruction &User,
                             const LoopContext &Context,
                             SmallSetVector<Loop *, 4> &Loops) {
  SmallSetVector<Value *, 8> Inputs;
  Inputs.insert(Index);
  for (unsigned Next = 0; Next != Inputs.size(); ++Next) {
    Value *V = Inputs[Next];
    if (isa<Constant>(V))
      continue;
    auto *Phi = dyn_cast<PHINode>(V);
    bool IsCounter = Phi && Context.LI.isLoopHeader(Phi->getParent());
    if (!IsCounter &&
        !isa<BinaryOperator, CastInst, CmpInst, SelectInst, MinMaxIntrinsic>(V))
      return refuse("VariableIndex", "an index is known only at run time",
                    &User);
    Inputs.insert_range(cast<Instruction>(V)->operand_values());
    if (!IsCounter)
      continue;
    Loop *L = Context.LI.getLoopFor(Phi->getParent());
    if (!Context.SE.getSmallConstantMaxTripCount(L))
      return refuse("VariableIndex", "a loop of unknown length indexes it",
                    &User);
    if (hasUnrollTransformation(L) & TM_Disable ||
        getOptionalIntLoopAttribute(L, "llvm.loop.unroll.count"))
      return refuse("Pragma",
                    "a pragma or an earlier pass has settled the unrolling of "
                    "a loop that indexes it",
                    &User);
    if (Error E = checkNotOptedOut(*L))
      return E;
    Loops.insert(L);
  }
  return Error::success();
}

SmallVector<Use *> gpuopt::addressUsesOf(AllocaInst &Storage) {
  SmallSetVector<Use *, 16> Uses(from_range,
                                 make_pointer_range(Storage.uses()));
  for (unsigned Next = 0; Next != Uses.size(); ++Next)
    if (User *By = Uses[Next]->getUser();
        isa<GetElementPtrInst, PHINode, SelectInst>(By))
      Uses.insert_range(make_pointer_range(By->uses()));
  return SmallVector<Use *>(Uses.getArrayRef());
}

Expected<SmallVector<Loop *>>
gpuopt::loopsIndexing(Use &Address, const LoopContext &Context) {
  auto *User = cast<Instruction>(Address.getUser());
  SmallSetVector<Loop *, 4> Loops;
  if (auto *GEP = dyn_cast<GetElementPtrInst>(User)) {
    for (Value *Index : GEP->indices())
      if (Error E = findLoopsBehind(Index, *GEP, Context, Loops))
        return E;
    return SmallVector<Loop *>(Loops.getArrayRef());
  }
  bool IsAccess =
      isa<LoadInst, MemIntrinsic, LifetimeIntrinsic>(User) ||
      (isa<StoreInst>(User) &&
       Address.getOperandNo() == StoreInst::getPointerOperandIndex());
  if (!IsAccess || User->isVolatile())
    return refuse("AddressTaken", "its address is needed", User);
  return SmallVector<Loop *>();
}
