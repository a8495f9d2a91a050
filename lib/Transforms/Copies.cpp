//===- Copies.cpp - Copies and fills as plain accesses --------------------===//

#include "gpuopt/Transforms/Copies.h"
#include "gpuopt/Compat.h"
#include "gpuopt/Target/Architecture.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace gpuopt;

/// The most accesses to write out. A copy holds their values all at once.
constexpr uint64_t MaxCopyPieces = 16, MaxFillPieces = 64;

static uint64_t pieceBytes(const MemIntrinsic &Copy) {
  Align Least = std::min(Copy.getDestAlign().valueOrOne(), Align(WideBytes));
  if (const auto *Transfer = dyn_cast<MemTransferInst>(&Copy))
    Least = std::min(Least, Transfer->getSourceAlign().valueOrOne());
  return Least.value();
}

static bool needsLoop(const MemIntrinsic &Copy) {
  return lengthInBytes(Copy)->getZExtValue() / pieceBytes(Copy) >
         (isa<MemSetInst>(Copy) ? MaxFillPieces : MaxCopyPieces);
}

bool gpuopt::canExpandCopy(const MemIntrinsic &Copy) {
  return !Copy.isVolatile() && lengthInBytes(Copy) &&
         !(needsLoop(Copy) &&
           (isa<MemMoveInst>(Copy) || pieceBytes(Copy) == 1));
}

namespace {
struct Piece {
  Value *Offset;
  uint64_t Bytes;
};
} // namespace

/// All the loads come first, so the two ranges may overlap.
static void emitPieces(MemIntrinsic &Copy, ArrayRef<Piece> Pieces,
                       IRBuilderBase &Builder) {
  // The type tag of a whole struct does not describe its pieces.
  AAMDNodes Scopes = Copy.getAAMetadata();
  Scopes.TBAA = Scopes.TBAAStruct = nullptr;
  SmallVector<Value *> Values;
  for (auto [Offset, Bytes] : Pieces) {
    IntegerType *Word = Builder.getIntNTy(8 * std::min<uint64_t>(Bytes, 4));
    Type *Ty = Word;
    if (Bytes > 4)
      Ty = FixedVectorType::get(Word, Bytes / 4);
    if (auto *Fill = dyn_cast<MemSetInst>(&Copy)) {
      Value *Filled = Builder.CreateMul(
          Builder.CreateZExt(Fill->getValue(), Word),
          Builder.getInt(APInt::getSplat(Word->getBitWidth(), APInt(8, 1))));
      Values.push_back(Bytes > 4 ? Builder.CreateVectorSplat(Bytes / 4, Filled)
                                 : Filled);
      continue;
    }
    Value *Source = cast<MemTransferInst>(Copy).getRawSource();
    LoadInst *Load = Builder.CreateAlignedLoad(
        Ty, Builder.CreateInBoundsPtrAdd(Source, Offset), Align(Bytes));
    Load->setAAMetadata(Scopes);
    Values.push_back(Load);
  }
  for (auto [P, V] : zip_equal(Pieces, Values))
    Builder
        .CreateAlignedStore(
            V, Builder.CreateInBoundsPtrAdd(Copy.getRawDest(), P.Offset),
            Align(P.Bytes))
        ->setAAMetadata(Scopes);
}

void gpuopt::expandCopy(MemIntrinsic &Copy) {
  uint64_t Length = lengthInBytes(Copy)->getZExtValue();
  uint64_t Bytes = pieceBytes(Copy), Done = 0;
  IRBuilder<> Builder(&Copy);
  if (needsLoop(Copy)) {
    auto [Body, Index] = SplitBlockAndInsertSimpleForLoop(
        Builder.getInt64(Length / Bytes), Copy.getIterator());
    Builder.SetInsertPoint(Body);
    Builder.SetCurrentDebugLocation(Copy.getDebugLoc());
    emitPieces(
        Copy,
        Piece{Builder.CreateNUWMul(Index, Builder.getInt64(Bytes)), Bytes},
        Builder);
    Builder.SetInsertPoint(&Copy);
    Done = alignDown(Length, Bytes);
  }
  SmallVector<Piece> Pieces;
  for (; Done != Length; Done += Bytes) {
    Bytes = std::min(Bytes, bit_floor(Length - Done));
    Pieces.push_back({Builder.getInt64(Done), Bytes});
  }
  emitPieces(Copy, Pieces, Builder);
  Copy.eraseFromParent();
}

bool gpuopt::fillsNarrowArray(const MemIntrinsic &Fill) {
  const auto *Array = dyn_cast<AllocaInst>(Fill.getRawDest());
  return isa<MemSetInst>(Fill) && Array && Array->isStaticAlloca() &&
         Array->getAlign() < 4 &&
         *Array->getAllocationSize(Fill.getDataLayout()) % WideBytes == 0;
}

void gpuopt::alignFilled(MemIntrinsic &Fill) {
  cast<AllocaInst>(Fill.getRawDest())->setAlignment(Align(WideBytes));
  Fill.setDestAlignment(Align(WideBytes));
}
