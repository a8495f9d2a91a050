//===- Reorder.cpp - Loads first and stores last in a batch ---------------===//

#include "gpuopt/Transforms/Reorder.h"
#include "gpuopt/Target/Architecture.h"

using namespace llvm;
using namespace gpuopt;

namespace {
/// Follows what is in one group's memory cells as a batch runs.
class CellTracker {
public:
  CellTracker(Stream &S, Value *Anchor, const Tier &T, TieredLoop &Loops,
              StreamStyle Style)
      : S(S), Anchor(Anchor), T(T), Loops(Loops), Style(Style), Top(T.Top) {}

  void load(const Access &A, LoadInst &Load, Stream::Place P);
  void store(const Access &A, StoreInst &Store, Stream::Place P,
             BasicBlock *Start);
  void addressStores();
  void mergeStores();

private:
  struct Write {
    Stream::Place At;
    int64_t Size;
    StoreInst *Store;
    bool Certain;
    /// The first block of its iteration.
    BasicBlock *Start;
  };

  Align alignmentOf(Instruction &I, Stream::Place P) const;
  Value *issue(LoadInst &Load, Stream::Place P);
  Value *issueForNextBatch(LoadInst &Load, Stream::Place P);

  Stream &S;
  Value *Anchor;
  const Tier &T;
  TieredLoop &Loops;
  StreamStyle Style;
  IRBuilder<> Top;
  Value *FirstAnchor = nullptr;
  Value *NextAnchor = nullptr;
  SmallVector<Write> Writes;
  DenseMap<std::pair<Stream::Place, Type *>, Value *> Loaded;
  bool LoadsInPlace = false;
};
} // namespace

Align CellTracker::alignmentOf(Instruction &I, Stream::Place P) const {
  Align Stated = getLoadStoreAlignment(&I);
  return Style.Aligned
             ? std::max(Stated, commonAlignment(Align(WideBytes), P.second))
             : Stated;
}

static LoadInst *copyLoad(LoadInst &Load, Value *Address, Align Alignment,
                          IRBuilderBase &B) {
  auto *Copy = cast<LoadInst>(Load.clone());
  Copy->setOperand(LoadInst::getPointerOperandIndex(), Address);
  Copy->setAlignment(Alignment);
  dropLocalFacts(*Copy);
  B.Insert(Copy)->setDebugLoc(Load.getDebugLoc());
  return Copy;
}

Value *CellTracker::issueForNextBatch(LoadInst &Load, Stream::Place P) {
  IRBuilder<> Setup(T.Setup);
  if (!NextAnchor) {
    // The last batch reads its own cells again, so as not to pass the end.
    unsigned Factor = T.Iterations.size();
    Value *More = Top.CreateICmpSGE(T.Left, Top.getInt32(2 * Factor));
    NextAnchor = Top.CreateSelect(More, S.advance(Anchor, Factor, Top), Anchor);
    FirstAnchor = S.anchor(Setup);
  }
  Align Alignment = alignmentOf(Load, P);
  AllocaInst *Slot = Loops.createVariable(Load.getType());
  // InstCombine would turn a phi of two plain loads back into one late load.
  Setup.CreateStore(
      Setup.CreateFreeze(
          copyLoad(Load, S.address(FirstAnchor, P, Setup), Alignment, Setup)),
      Slot);
  Value *Current = Top.CreateLoad(Load.getType(), Slot);
  Top.CreateStore(copyLoad(Load, S.address(NextAnchor, P, Top), Alignment, Top),
                  Slot);
  return Current;
}

Value *CellTracker::issue(LoadInst &Load, Stream::Place P) {
  if (Style.Pipelined)
    return issueForNextBatch(Load, P);
  return copyLoad(Load, S.address(Anchor, P, Top), alignmentOf(Load, P), Top);
}

void CellTracker::load(const Access &A, LoadInst &Load, Stream::Place P) {
  if (!Style.LoadsEarly) {
    LoadsInPlace = true;
    return;
  }
  auto Latest = find_if(reverse(Writes), [&](const Write &W) {
    return W.At.first == P.first && W.At.second < P.second + A.Size &&
           P.second < W.At.second + W.Size;
  });
  Value *Known = nullptr;
  if (Latest != Writes.rend()) {
    Value *Stored = Latest->Store->getValueOperand();
    if (Latest->Certain && Latest->At == P &&
        Stored->getType() == Load.getType())
      Known = Stored;
    LoadsInPlace |= !Known;
  } else {
    Value *&Early = Loaded[{P, Load.getType()}];
    if (!Early && A.Unconditional)
      Early = issue(Load, P);
    Known = Early;
  }
  if (Known) {
    Load.replaceAllUsesWith(Known);
    Load.eraseFromParent();
  }
}

void CellTracker::store(const Access &A, StoreInst &Store, Stream::Place P,
                        BasicBlock *Start) {
  Writes.push_back({P, A.Size, &Store, A.Unconditional, Start});

  Store.setAlignment(alignmentOf(Store, P));
}

/// After the loads, so that an address which only stores need is computed late.
void CellTracker::addressStores() {
  for (const Write &W : Writes) {
    IRBuilder<> B(W.Store->getParent() == W.Start ? W.Store
                                                  : W.Start->getTerminator());
    W.Store->setOperand(StoreInst::getPointerOperandIndex(),
                        S.address(Anchor, W.At, B));
  }
}

/// Moves each store down to the last one in its 16 bytes.
void CellTracker::mergeStores() {
  auto ChunkOf = [](int64_t Byte) {
    return divideFloorSigned(Byte, int64_t(WideBytes));
  };
  if (!Style.MergeStores || LoadsInPlace || any_of(Writes, [&](const Write &W) {
        return !W.Certain ||
               ChunkOf(W.At.second) != ChunkOf(W.At.second + W.Size - 1);
      }))
    return;
  DenseMap<int64_t, StoreInst *> Following;
  for (const Write &W : reverse(Writes)) {
    StoreInst *&Next = Following[ChunkOf(W.At.second)];
    if (Next)
      W.Store->moveBefore(Next->getIterator());
    dropLocalFacts(*W.Store);
    Next = W.Store;
  }
}

void gpuopt::reorder(const AccessGroup &G, Stream &S, Value *Anchor,
                     const Tier &T, TieredLoop &Loops, StreamStyle Style) {
  CellTracker Cells(S, Anchor, T, Loops, Style);
  for (auto [Index, Copy] : enumerate(T.Iterations))
    for (const Access *A : G.Members) {
      Stream::Place P = S.placeOf(*A, Index);
      if (auto *Store = dyn_cast<StoreInst>(Copy[*A]))
        Cells.store(*A, *Store, P, Copy.blocks().front());
      else
        Cells.load(*A, *cast<LoadInst>(Copy[*A]), P);
    }
  Cells.addressStores();
  Cells.mergeStores();
}
