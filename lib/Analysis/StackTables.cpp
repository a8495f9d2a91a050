//===- StackTables.cpp - Constant tables built on the stack ---------------===//

#include "gpuopt/Analysis/StackTables.h"
#include "gpuopt/Analysis/PrivateArrays.h"
#include "gpuopt/Compat.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace gpuopt;

constexpr uint64_t MaxTableBytes = 4096;

/// Byte \p Index of what \p Write writes, if that is a constant.
static std::optional<uint8_t> byteWritten(Instruction &Write, unsigned Index) {
  const DataLayout &DL = Write.getDataLayout();
  Type *Byte = Type::getInt8Ty(Write.getContext());
  Value *Written = nullptr;
  if (auto *Fill = dyn_cast<MemSetInst>(&Write))
    Written = Fill->getValue();
  else if (auto *Source = dyn_cast<Constant>(
               Write.getOperand(isa<StoreInst>(Write) ? 0 : 1)))
    Written =
        isa<StoreInst>(Write)
            ? ConstantFoldLoadFromConst(Source, Byte, APInt(64, Index), DL)
            : ConstantFoldLoadFromConstPtr(Source, Byte, APInt(64, Index), DL);
  if (auto *Known = dyn_cast_or_null<ConstantInt>(Written))
    return Known->getZExtValue();
  return std::nullopt;
}

/// Enters \p Write into \p Contents, unless it is variable or contradicts them.
static bool record(Instruction &Write, const Value *Pointer,
                   const AllocaInst &Storage,
                   MutableArrayRef<std::optional<uint8_t>> Contents) {
  const DataLayout &DL = Write.getDataLayout();
  std::optional<int64_t> Offset = Pointer->getPointerOffsetFrom(&Storage, DL);
  uint64_t Size = UINT32_MAX;
  if (auto *Store = dyn_cast<StoreInst>(&Write))
    Size = DL.getTypeStoreSize(Store->getValueOperand()->getType());
  else if (auto Length = lengthInBytes(cast<MemIntrinsic>(Write)))
    Size = Length->getLimitedValue(Size);
  if (!Offset || *Offset < 0 || *Offset + Size > Contents.size())
    return false;
  for (auto [Index, Cell] : enumerate(Contents.slice(*Offset, Size))) {
    std::optional<uint8_t> Byte = byteWritten(Write, Index);
    if (!Byte || (Cell && Cell != Byte))
      return false;
    Cell = Byte;
  }
  return true;
}

std::optional<StackTable> gpuopt::analyzeStackTable(AllocaInst &Storage) {
  uint64_t Size = *Storage.getAllocationSize(Storage.getDataLayout());
  if (Size > MaxTableBytes)
    return std::nullopt;
  StackTable Table{&Storage, {}, {}};
  SmallVector<std::optional<uint8_t>, 0> Contents(Size);
  for (Use *U : addressUsesOf(Storage)) {
    auto *User = cast<Instruction>(U->getUser());
    bool Writes = (isa<StoreInst>(User) && U->getOperandNo() == 1) ||
                  (isa<MemIntrinsic>(User) && U->getOperandNo() == 0);
    if (User->isVolatile() || User->isAtomic())
      return std::nullopt;
    if (isa<LifetimeIntrinsic>(User) ||
        (Writes && record(*User, U->get(), Storage, Contents)))
      Table.SetUp.push_back(User);
    else if (!isa<LoadInst, GetElementPtrInst, PHINode, SelectInst>(User))
      return std::nullopt;
  }
  // A byte that was read before it was written could have been anything.
  for (std::optional<uint8_t> Cell : Contents)
    Table.Bytes.push_back(Cell.value_or(0));
  return Table;
}
