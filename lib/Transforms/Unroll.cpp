//===- Unroll.cpp - Unroll a loop into reordered batches ------------------===//

#include "gpuopt/Transforms/Unroll.h"

#include "gpuopt/Target/Architecture.h"
#include "gpuopt/Transforms/Reorder.h"
#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;
using namespace gpuopt;

namespace {
class Unroller {
public:
  Unroller(const Batching &Freedom, const Guard &Checks);

  void addTier(const TierPlan &Plan);
  void finish() { Loops.finish(); }

private:
  /// The first byte and the size of what an access or a whole batch touches.
  using Span = std::pair<Value *, Value *>;

  Value *isAligned(const AccessGroup &G, IRBuilderBase &B);

  void peelToAlignment(const AccessGroup &G, unsigned NextFactor);
  SmallVector<Span> spansOf(const AccessGroup &G, const Tier &T);
  Value *emitConflictTest(const Tier &T);

  const Batching &Freedom;
  const NestAccesses &Accesses;
  TieredLoop Loops;
  std::map<unsigned, Stream> Streams;
  /// Each stream's anchor in the tier being built.
  DenseMap<unsigned, Value *> Anchors;
};
} // namespace

Unroller::Unroller(const Batching &Freedom, const Guard &Checks)
    : Freedom(Freedom), Accesses(Freedom.accesses()), Loops(Accesses, Checks) {
  for (const AccessGroup &G : Accesses.groups())
    if (G.isAffine() &&
        (Freedom.loadsEarly(G) || Freedom.storesLate(G) ||
         is_contained(make_first_range(Freedom.conflicts()), &G)))
      Streams.try_emplace(G.Index, G, Accesses, Loops);
}

static Value *isMultipleOfWide(Value *Bytes, IRBuilderBase &B) {
  return B.CreateFreeze(B.CreateIsNull(B.CreateAnd(Bytes, WideBytes - 1)));
}

Value *Unroller::isAligned(const AccessGroup &G, IRBuilderBase &B) {
  return isMultipleOfWide(genericAddress(Streams.at(G.Index).anchor(B), B), B);
}

void Unroller::peelToAlignment(const AccessGroup &G, unsigned NextFactor) {
  IRBuilderBase &Between = Loops.builder();
  Value *Before = Loops.left();
  // Only while a batch can follow, and no longer than alignment can take.
  Value *Limit = Between.CreateBinaryIntrinsic(
      Intrinsic::smax,
      Between.CreateSub(Before, Between.getInt32(WideBytes - 1)),
      Between.getInt32(NextFactor));
  auto ShouldPeel = [&](Value *Left, IRBuilderBase &B) {
    Value *InTime = B.CreateICmpSGT(Left, Limit);
    return B.CreateAnd(InTime, B.CreateNot(isAligned(G, B)));
  };
  Tier T = Loops.addTier(1, ShouldPeel(Before, Between));
  IRBuilder<> B(T.Latch);
  cast<BranchInst>(T.Latch)->setCondition(
      ShouldPeel(B.CreateSub(T.Left, B.getInt32(1)), B));
  addTag(*T.Latch, LoopTag::Peel);
}

/// One span for an affine group, and one for each iteration of an irregular
/// one.
SmallVector<Unroller::Span> Unroller::spansOf(const AccessGroup &G,
                                              const Tier &T) {
  IRBuilder<> B(T.Top);
  if (G.isAffine())
    return {Streams.at(G.Index).span(Anchors[G.Index], T.Iterations.size(), B)};
  const Access &A = *G.Members.front();
  SmallVector<Span> Spans;
  for (const Iteration &Copy : T.Iterations) {
    Value *Pointer = getLoadStorePointerOperand(Copy[A]);
    T.hoist(Pointer);
    Spans.emplace_back(Pointer, B.getInt64(A.Size));
  }
  return Spans;
}

/// Whether a load of the batch reads what a store before it writes.
Value *Unroller::emitConflictTest(const Tier &T) {
  IRBuilder<> B(T.Top);
  SmallVector<Value *> Overlaps;
  for (auto [Writer, Reader] : Freedom.conflicts()) {
    SmallVector<Span> Written = spansOf(*Writer, T), Read = spansOf(*Reader, T);
    const Access &Store = *Writer->Members.front(),
                 &Load = *Reader->Members.front();
    bool BothIrregular = !Writer->isAffine() && !Reader->isAffine();
    // Aligned accesses of one size are either the same or apart.
    bool SameCells = BothIrregular && Store.Size == Load.Size &&
                     std::min(getLoadStoreAlignment(Store.Inst),
                              getLoadStoreAlignment(Load.Inst)) >= Load.Size;
    for (auto [StoreIndex, W] : enumerate(Written))
      for (auto [LoadIndex, R] : enumerate(Read)) {
        if (BothIrregular && StoreIndex + precedes(Load, Store) > LoadIndex)
          continue;
        Value *From = genericAddress(W.first, B),
              *To = genericAddress(R.first, B);
        Value *Overlap = nullptr;
        if (SameCells) {
          Overlap = B.CreateICmpEQ(From, To);
        } else {
          Value *Reach = B.CreateSub(R.second, B.getInt64(1));
          Value *Gap = B.CreateAdd(B.CreateSub(To, From), Reach);
          Overlap = B.CreateICmpULT(Gap, B.CreateAdd(W.second, Reach));
        }
        // An address from a stale index may be poison; the index's own check
        // then fails.
        Overlaps.push_back(B.CreateFreeze(Overlap));
      }
  }
  return Overlaps.empty() ? B.getFalse() : B.CreateOr(Overlaps);
}

void Unroller::addTier(const TierPlan &Plan) {
  if (Plan.Peel)
    peelToAlignment(Accesses.groups()[Plan.WideGroups.front()], Plan.Factor);
  IRBuilderBase &B = Loops.builder();
  SmallVector<Value *> Conditions;
  for (unsigned Index : Plan.WideGroups)
    Conditions.push_back(isAligned(Accesses.groups()[Index], B));
  for (const SCEV *Step : Plan.ThreadSteps)
    Conditions.push_back(isMultipleOfWide(Loops.invariant(Step), B));
  Tier T = Loops.addTier(
      Plan.Factor, Conditions.empty() ? nullptr : B.CreateAnd(Conditions));

  IRBuilder<> Top(T.Top);
  for (auto &[Index, S] : Streams) {
    const AccessGroup &G = Accesses.groups()[Index];
    Anchors[Index] = S.anchor(Top);
    StreamStyle Style;
    Style.LoadsEarly = Freedom.loadsEarly(G);
    Style.Aligned = is_contained(Plan.WideGroups, Index);
    Style.MergeStores = Style.Aligned && Freedom.storesLate(G);
    Style.Pipelined = Plan.Pipelined && !G.hasStores();
    reorder(G, S, Anchors[Index], T, Loops, Style);
  }
  if (!Freedom.conflicts().empty()) {
    Loops.addRecovery(T, emitConflictTest(T));
    addTag(*T.Latch, LoopTag::Optimistic);
  }
  for (const AccessGroup &G : Accesses.groups())
    if (!G.isAffine() && Freedom.loadsEarly(G))
      for (const Iteration &Copy : T.Iterations)
        T.hoist(Copy[*G.Members.front()]);

  addTag(*T.Latch, LoopTag::Batch);
  if (!Plan.WideGroups.empty())
    addTag(*T.Latch, LoopTag::Wide);
  if (Plan.Pipelined)
    addTag(*T.Latch, LoopTag::Pipelined);
}

void gpuopt::unrollInBatches(const Batching &Freedom, const Guard &Checks,
                             const LoopPlan &Plan) {
  Unroller U(Freedom, Checks);
  for (const TierPlan &T : Plan.Tiers)
    U.addTier(T);
  U.finish();
}
