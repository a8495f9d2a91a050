//===- SplitSpaces.cpp - One access for each memory space -----------------===//

#include "gpuopt/Transforms/SplitSpaces.h"
#include "gpuopt/Analysis/Accesses.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/NVPTXAddrSpace.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace gpuopt;

static bool isShared(const Value *Pointer) {
  return memorySpaceOf(Pointer) == MemorySpace::Shared;
}

/// The phi or select behind \p Pointer, if only \p Access needs it.
static Instruction *findChoice(const Value *Pointer,
                               const Instruction &Access) {
  auto *I = const_cast<Instruction *>(dyn_cast<Instruction>(Pointer));
  if (!I || !I->hasOneUse() || I->getParent() != Access.getParent())
    return nullptr;
  if (isa<GetElementPtrInst>(I))
    return findChoice(I->getOperand(0), Access);
  return isa<PHINode, SelectInst>(I) ? I : nullptr;
}

bool gpuopt::mixesSpaces(const Instruction &Access) {
  const Value *Pointer = getLoadStorePointerOperand(&Access);
  if (!Pointer || Access.isVolatile() || Access.isAtomic() ||
      Pointer->getType()->getPointerAddressSpace())
    return false;
  const Instruction *Choice = findChoice(Pointer, Access);
  if (!Choice)
    return false;
  auto Arms = drop_begin(Choice->operand_values(), isa<SelectInst>(Choice));
  return any_of(Arms, isShared) && !all_of(Arms, isShared);
}

namespace {
struct Separated {
  Value *IsShared;
  Value *Shared;
  Value *Other;
};
} // namespace

static Separated separate(Instruction &Choice) {
  IRBuilder<> Builder(&Choice);
  if (auto *Select = dyn_cast<SelectInst>(&Choice)) {
    if (isShared(Select->getTrueValue()))
      return {Select->getCondition(), Select->getTrueValue(),
              Select->getFalseValue()};
    return {Builder.CreateNot(Select->getCondition()), Select->getFalseValue(),
            Select->getTrueValue()};
  }
  auto &Phi = cast<PHINode>(Choice);
  unsigned Count = Phi.getNumIncomingValues();
  PHINode *IsShared = Builder.CreatePHI(Builder.getInt1Ty(), Count);
  PHINode *Shared = Builder.CreatePHI(Phi.getType(), Count);
  PHINode *Other = Builder.CreatePHI(Phi.getType(), Count);
  for (auto [Arm, From] : zip_equal(Phi.incoming_values(), Phi.blocks())) {
    bool InShared = isShared(Arm);
    IsShared->addIncoming(Builder.getInt1(InShared), From);
    (InShared ? Shared : Other)->addIncoming(Arm, From);
    (InShared ? Other : Shared)
        ->addIncoming(PoisonValue::get(Phi.getType()), From);
  }
  return {IsShared, Shared, Other};
}

/// Repeats the offsets that lead from \p Choice to \p Pointer, from \p Base.
static Value *rebase(Value *Pointer, const Instruction &Choice, Value *Base,
                     IRBuilderBase &Builder) {
  if (Pointer == &Choice)
    return Base;
  Instruction *Copy = cast<Instruction>(Pointer)->clone();
  Copy->setOperand(0, rebase(Copy->getOperand(0), Choice, Base, Builder));
  return Builder.Insert(Copy);
}

void gpuopt::splitBySpace(Instruction &Access) {
  Value *Pointer = getLoadStorePointerOperand(&Access);
  Instruction &Choice = *findChoice(Pointer, Access);
  Separated Arms = separate(Choice);
  Instruction *Then = nullptr, *Else = nullptr;
  SplitBlockAndInsertIfThenElse(Arms.IsShared, Access.getIterator(), &Then,
                                &Else);
  IRBuilder<> Builder(&Access);
  PHINode *Result =
      isa<LoadInst>(Access) ? Builder.CreatePHI(Access.getType(), 2) : nullptr;
  for (Instruction *End : {Then, Else}) {
    Builder.SetInsertPoint(End);
    Value *Address = rebase(Pointer, Choice,
                            End == Then ? Arms.Shared : Arms.Other, Builder);
    // With addresses of different types, the two cannot be merged again.
    if (End == Then)
      Address = Builder.CreateAddrSpaceCast(
          Address, Builder.getPtrTy(NVPTXAS::ADDRESS_SPACE_SHARED));
    Instruction *Copy = Builder.Insert(Access.clone());
    Copy->setOperand(isa<LoadInst>(Access)
                         ? LoadInst::getPointerOperandIndex()
                         : StoreInst::getPointerOperandIndex(),
                     Address);
    if (Result)
      Result->addIncoming(Copy, End->getParent());
  }
  if (Result)
    Access.replaceAllUsesWith(Result);
  Access.eraseFromParent();
}
