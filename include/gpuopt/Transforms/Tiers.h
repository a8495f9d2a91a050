//===- Tiers.h - Run a loop's iterations in batches -------------*- C++ -*-===//
//
//   if (guard) {
//     while (32 or more iterations are left) { 32 copies of the body }
//     while (8 or more iterations are left) { 8 copies of the body }
//   }
//   the original loop, from where the tiers stopped
//
// The original loop is both the remainder and the fallback. What is carried
// between the loops is kept in stack slots for mem2reg to sort out.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_TRANSFORMS_TIERS_H
#define GPUOPT_TRANSFORMS_TIERS_H

#include "gpuopt/Analysis/LoopTags.h"
#include "gpuopt/Transforms/GuardEmitter.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

namespace gpuopt {

/// One copy of a loop's body, without its exit test.
class Iteration {
public:
  /// Copies \p Blocks, the body of \p L, to the end of the builder's block, and
  /// leaves the builder after the copy. \p Carried stands for the header's
  /// phis, and \p Outer says what stands for values from outside.
  Iteration(const Loop &L, ArrayRef<BasicBlock *> Blocks,
            ArrayRef<Value *> Carried, IRBuilderBase &Builder,
            const Iteration *Outer = nullptr);

  /// What stands for \p V in this copy.
  Value *operator[](Value *V) const;
  Instruction *operator[](const Access &A) const;
  /// The values that the header's phis take in the next iteration.
  SmallVector<Value *> carriedOut(const Loop &L) const;
  ArrayRef<BasicBlock *> blocks() const { return Copies; }

private:
  std::unique_ptr<llvm::ValueToValueMapTy> Map;
  SmallVector<BasicBlock *> Copies;
};

/// A loop that runs several iterations of the original at a time.
struct Tier {
  /// The end of the block before the loop.
  Instruction *Setup;
  /// Before the first copy of the body.
  Instruction *Top;
  /// The backedge.
  Instruction *Latch;
  /// The iterations that are left at the top of a batch.
  Value *Left;
  std::vector<Iteration> Iterations;
  /// The blocks of those copies.
  llvm::SmallPtrSet<const BasicBlock *, 16> Body;

  /// Moves \p V and what it is computed from to the top of the batch.
  void hoist(Value *V) const;
};

class TieredLoop {
public:
  /// Emits the guard. Like speculate(), this keeps other nests' analyses
  /// usable.
  TieredLoop(const NestAccesses &Accesses, const Guard &Checks);

  /// Appends a tier that is entered only if \p Condition, when given, holds.
  Tier addTier(unsigned Factor, Value *Condition = nullptr);
  /// Where \p Failed holds at the top of a batch, runs that batch in its
  /// original order instead. If that keeps happening, leaves the tier.
  void addRecovery(Tier &T, Value *Failed);
  /// Hands what is left to the original loop.
  void finish();

  /// A builder at the point between the last tier and the next.
  IRBuilderBase &builder() { return Builder; }
  /// The loop's trip count, and how much of it is left at that point; 32 bits.
  Value *trips() const { return Trips; }
  Value *left();
  /// A slot for a pointer that every tier advances by \p Stride an iteration.
  llvm::AllocaInst *createCursor(Value *Start, Value *Stride);
  /// Emits an invariant expression next to the guard.
  Value *invariant(const SCEV *S);
  /// A stack slot that will become a register.
  llvm::AllocaInst *createVariable(llvm::Type *Ty);
  /// A new block for this loop's code.
  BasicBlock *createBlock(const llvm::Twine &Name);
  /// Ends the block of \p B with a backedge that keeps the original's location.
  Instruction *createBackedge(IRBuilderBase &B, Value *Repeat,
                              BasicBlock *Header, BasicBlock *Exit);

private:
  std::vector<Iteration> emitIterations(unsigned Count, IRBuilderBase &B);

  const NestAccesses &Accesses;
  const Loop &L;
  llvm::IRBuilder<> Builder;
  llvm::IRBuilder<> InvariantBuilder;
  GuardEmitter Invariants;
  BasicBlock *Original;
  Value *Trips;
  llvm::AllocaInst *LeftSlot;
  SmallVector<std::pair<llvm::AllocaInst *, Value *>> Cursors;
  /// One for each phi of the header, and one for each phi of the exit.
  SmallVector<llvm::AllocaInst *> CarriedSlots;
  SmallVector<llvm::AllocaInst *> ResultSlots;
};

/// Removes facts about \p I that may hold only at its original place.
void dropLocalFacts(Instruction &I);

} // namespace gpuopt

#endif // GPUOPT_TRANSFORMS_TIERS_H
