//===- Accesses.h - The loads and stores of a loop nest ---------*- C++ -*-===//

#ifndef GPUOPT_ANALYSIS_ACCESSES_H
#define GPUOPT_ANALYSIS_ACCESSES_H

#include "gpuopt/Analysis/TripCount.h"
#include "llvm/IR/PassManager.h"
#include <deque>

namespace gpuopt {

enum class MemorySpace { Global, Shared, Constant, Local, Parameter, Generic };

/// The analyses of a function that the questions about its loops need.
struct LoopContext {
  LoopContext(Function &F, llvm::FunctionAnalysisManager &FAM);

  LoopInfo &LI;
  DominatorTree &DT;
  ScalarEvolution &SE;
  AAResults &AA;
};

struct AccessGroup;

/// One load or store.
struct Access {
  Instruction *Inst;
  /// Its position among the accesses of the nest.
  unsigned Order;
  const AccessGroup *Group;
  /// The innermost loop around it.
  const Loop *Parent;
  /// It is at its group's address for Shift iterations later, plus Offset.
  int64_t Shift;
  int64_t Offset;
  int64_t Size;
  /// Whether every iteration of Parent executes it.
  bool Unconditional;

  bool isStore() const;
  Value *pointer() const;
};

/// Whether \p A comes before \p B in an iteration that executes both.
inline bool precedes(const Access &A, const Access &B) {
  return A.Order < B.Order;
}

/// Accesses that stay at known distances from each other, such as the fields of
/// a struct or the points of a stencil.
struct AccessGroup {
  unsigned Index;
  MemorySpace Space;
  /// Missing for an irregular access, which is a group of its own.
  std::optional<Linearized> Address;
  /// In program order.
  SmallVector<const Access *> Members;

  bool hasLoads() const;
  bool hasStores() const;
  /// Whether the address is known exactly in each iteration.
  bool isAffine() const { return Address && !Address->Form.Spread; }
  /// The members' first and past-the-end byte offsets.
  std::pair<int64_t, int64_t> offsets() const;
  /// The members' least and greatest shifts.
  std::pair<int64_t, int64_t> shifts() const;
  /// The bytes by which an affine group advances in \p L, if constant.
  std::optional<int64_t> constantStride(const Loop &L) const;
};

/// Every access of a nest as a function of the nest's iterations.
class NestAccesses {
public:
  /// More accesses than this make a nest too costly to analyse.
  static constexpr unsigned MaxAccesses = 256;

  /// Refuses a nest that is too large, too deep or not in canonical form.
  /// \p Stable are loads to treat as invariant.
  static Expected<std::unique_ptr<NestAccesses>>
  analyze(Loop &Nest, const LoopContext &Context,
          ArrayRef<LoadInst *> Stable = {});

  Loop &nest() const { return Nest; }
  const LoopContext &context() const { return Context; }
  /// The nest's blocks in reverse post-order.
  ArrayRef<BasicBlock *> blocks() const { return Blocks; }
  /// In program order.
  const std::deque<Access> &accesses() const { return Accesses; }
  const std::deque<AccessGroup> &groups() const { return Groups; }
  /// Null if \p V is not a load or store of this nest.
  const Access *find(const Value *V) const { return ByInstruction.lookup(V); }
  /// Null if \p L cannot be counted.
  const TripCount *tripCount(const Loop &L) const;
  /// Whether all the addresses of \p G lie in a range that a guard can compute.
  bool isBounded(const AccessGroup &G) const;

private:
  NestAccesses(Loop &Nest, const LoopContext &Context)
      : Nest(Nest), Context(Context) {}
  void add(Instruction &I, Linearizer &Forms);
  bool isCountable(const LinearForm &Form, const Loop *Except) const;

  Loop &Nest;
  LoopContext Context;
  SmallVector<BasicBlock *> Blocks;
  std::deque<Access> Accesses;
  std::deque<AccessGroup> Groups;
  DenseMap<const Value *, const Access *> ByInstruction;
  DenseMap<const Loop *, TripCount> TripCounts;
};

/// Whether every iteration of \p L that starts executes \p BB.
bool alwaysExecutes(const BasicBlock &BB, const Loop &L,
                    const DominatorTree &DT);

MemorySpace memorySpaceOf(const Value *Pointer);
StringRef describe(MemorySpace Space);

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_ACCESSES_H
