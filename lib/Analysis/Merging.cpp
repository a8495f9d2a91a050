//===- Merging.cpp - Whether threads may run as one -----------------------===//

#include "gpuopt/Analysis/Merging.h"
#include "gpuopt/Analysis/Kernel.h"
#include "gpuopt/Analysis/LaunchIndices.h"
#include "gpuopt/Analysis/Refusal.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace gpuopt;
using namespace llvm::PatternMatch;

namespace {
/// Follows what differs between the lanes through values and branches.
class Divergence {
public:
  Divergence(Merging &M, Function &Kernel, FunctionAnalysisManager &FAM)
      : M(M), Order(&Kernel), LI(FAM.getResult<LoopAnalysis>(Kernel)),
        DT(FAM.getResult<DominatorTreeAnalysis>(Kernel)),
        PDT(FAM.getResult<PostDominatorTreeAnalysis>(Kernel)) {}

  Error follow(ArrayRef<Instruction *> Sources);

private:
  std::optional<unsigned> filterSide(const BasicBlock &BB) const;
  Error addFork(BasicBlock &From);
  void mark(Instruction &I);

  Merging &M;
  ReversePostOrderTraversal<Function *> Order;
  const LoopInfo &LI;
  const DominatorTree &DT;
  const PostDominatorTree &PDT;
  /// The blocks of all forks.
  SmallPtrSet<const BasicBlock *, 16> Forked;
};
} // namespace

static bool hasEffect(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return I.mayHaveSideEffects() && !(Call && Call->isAssumeLikeIntrinsic());
}

static bool onlyReturns(const BasicBlock &BB) {
  return isa<ReturnInst>(BB.getTerminator()) && none_of(BB, hasEffect);
}

std::optional<unsigned> Divergence::filterSide(const BasicBlock &BB) const {
  // Lanes start again from the entry after a filter, so that must be cheap.
  for (const BasicBlock *Before : inverse_depth_first(&BB))
    if (LI.getLoopFor(Before) || any_of(*Before, [](const Instruction &I) {
          const auto *Load = dyn_cast<LoadInst>(&I);
          return Load ? !readOnlyParameterOf(*Load) : hasEffect(I);
        }))
      return std::nullopt;
  for (unsigned Side : {0, 1})
    if (onlyReturns(*BB.getTerminator()->getSuccessor(1 - Side)))
      return Side;
  return std::nullopt;
}

void Divergence::mark(Instruction &I) {
  SmallVector<User *> Worklist = {&I};
  while (!Worklist.empty())
    if (User *U = Worklist.pop_back_val(); M.Varying.insert(U).second)
      append_range(Worklist, U->users());
}

Error Divergence::addFork(BasicBlock &From) {
  const DomTreeNode *Meet = PDT.getNode(&From)->getIDom();
  Merging::Fork Fork = {{}, Meet ? Meet->getBlock() : nullptr};
  auto Refuse = [&](const Twine &Why) {
    return refuse("Divergent", "merged threads would " + Why,
                  From.getTerminator());
  };
  if (!Fork.Join)
    return Refuse("part and never meet again");

  const Loop *Around = LI.getLoopFor(Fork.Join);
  df_iterator_default_set<BasicBlock *> Inside;
  Inside.insert(Fork.Join);
  for (BasicBlock *BB : depth_first_ext(&From, Inside)) {
    if (LI.getLoopFor(BB) != Around || (Around && Around->isLoopLatch(BB)))
      return Refuse("run a loop differently");
    if (!isa<BranchInst>(BB->getTerminator()) || !DT.dominates(&From, BB))
      return Refuse("part in a switch, or jump into each other's branches");
  }
  for (BasicBlock *BB : Order)
    if (BB != &From && BB != Fork.Join && Inside.contains(BB)) {
      Fork.Blocks.push_back(BB);
      Forked.insert(BB);
      for (Instruction &I : *BB)
        mark(I);
    }
  for (PHINode &Phi : Fork.Join->phis())
    mark(Phi);
  M.Forks[&From] = std::move(Fork);
  return Error::success();
}

Error Divergence::follow(ArrayRef<Instruction *> Sources) {
  if (containsIrreducibleCFG<const BasicBlock *>(Order, LI))
    return refuse("Irreducible", "the kernel has irreducible control flow");
  for (Instruction *I : Sources)
    mark(*I);
  // What a fork leaves different can come round a loop to an earlier branch.
  for (size_t Known = 0;
       std::exchange(Known, M.Varying.size()) != M.Varying.size();)
    for (BasicBlock *BB : Order) {
      Instruction *Branch = BB->getTerminator();
      if (!M.Varying.contains(Branch) || Forked.contains(BB) ||
          M.Forks.contains(BB))
        continue;
      if (std::optional<unsigned> Side =
              isa<BranchInst>(Branch) ? filterSide(*BB) : std::nullopt)
        M.Filters[BB] = *Side;
      else if (Error E = addFork(*BB))
        return E;
    }
  return Error::success();
}

static Error analyze(Merging &M, Function &Kernel,
                     ArrayRef<Instruction *> Sources,
                     FunctionAnalysisManager &FAM) {
  if (Error E = checkRegriddable(Kernel))
    return E;
  if (!(findDistinctIndices(Kernel,
                            FAM.getResult<DominatorTreeAnalysis>(Kernel)) &
        LaunchIndex{LaunchIndex::Block, M.Dimension}.bit()))
    return refuse("IgnoredDimension", "a stored address ignores blockIdx." +
                                          Twine("xyz"[M.Dimension]));
  return Divergence(M, Kernel, FAM).follow(Sources);
}

Expected<Merging> Merging::ofBlocks(Function &Kernel, unsigned Dimension,
                                    FunctionAnalysisManager &FAM) {
  Merging M{Dimension};
  if (Error E = analyze(
          M, Kernel, LaunchIndex{LaunchIndex::Block, Dimension}.readsIn(Kernel),
          FAM))
    return E;
  return M;
}

/// The only user of \p I, past a widening.
static Instruction *onlyUser(Instruction *I) {
  auto *User = I->hasOneUse() ? cast<Instruction>(I->user_back()) : nullptr;
  return isa_and_nonnull<ZExtInst>(User) ? onlyUser(User) : User;
}

/// Finds blockIdx.x * blockDim.x + threadIdx.x, if nothing else uses those
/// indices.
static Instruction *findGlobalIndex(Function &Kernel) {
  SmallVector<Instruction *> Threads =
      LaunchIndex{LaunchIndex::Thread, 0}.readsIn(Kernel);
  SmallVector<Instruction *> Blocks =
      LaunchIndex{LaunchIndex::Block, 0}.readsIn(Kernel);
  if (Threads.size() != 1 || Blocks.size() != 1)
    return nullptr;
  Instruction *Sum = onlyUser(Threads.front()),
              *Product = onlyUser(Blocks.front());
  auto Extent =
      m_ZExtOrSelf(m_Intrinsic<Intrinsic::nvvm_read_ptx_sreg_ntid_x>());
  bool Matches = Sum && Product && onlyUser(Product) == Sum &&
                 Sum->getOpcode() == Instruction::Add &&
                 Sum->getParent()->isEntryBlock() &&
                 match(Product, m_c_Mul(m_Value(), Extent));
  return Matches ? Sum : nullptr;
}

/// Records the array if \p Pointer is a member of `Array[GlobalIndex]`.
static bool addElement(Merging &M, Value *Pointer, const DataLayout &DL) {
  constexpr unsigned MaxElementBytes = 8;
  SmallMapVector<Value *, APInt, 4> Indices;
  APInt Fixed(64, 0);
  for (; auto *GEP = dyn_cast<GEPOperator>(Pointer);
       Pointer = GEP->getPointerOperand())
    if (!GEP->collectOffset(DL, 64, Indices, Fixed))
      return false;
  auto *Array = dyn_cast<Argument>(Pointer);
  if (!Array || Array->hasByValAttr() || Indices.size() != 1)
    return false;
  auto &[Index, Scale] = Indices.front();
  if (!match(Index, m_ZExtOrSExtOrSelf(m_Specific(M.GlobalIndex))) ||
      !Scale.isPowerOf2() || Scale.ugt(MaxElementBytes) || Fixed.uge(Scale))
    return false;
  M.ElementBytes = std::max<unsigned>(M.ElementBytes, Scale.getZExtValue());
  if (!is_contained(M.Arrays, Array))
    M.Arrays.push_back(Array);
  return true;
}

/// Records the limit if \p Condition is `GlobalIndex < Limit`, or its opposite.
static bool addLimit(Merging &M, Value *Condition) {
  CmpPredicate Holds;
  Value *Limit = nullptr;
  if (!match(Condition,
             m_c_ICmp(Holds, m_ZExtOrSExtOrSelf(m_Specific(M.GlobalIndex)),
                      m_Value(Limit))) ||
      !(ICmpInst::isLT(Holds) || ICmpInst::isGE(Holds)) ||
      !isLaunchInvariant(Limit))
    return false;
  M.Limits.push_back(Limit);
  return true;
}

Expected<Merging> Merging::ofNeighbours(Function &Kernel,
                                        FunctionAnalysisManager &FAM) {
  Merging M{0, findGlobalIndex(Kernel)};
  if (!M.GlobalIndex)
    return refuse("NoGlobalIndex",
                  "the kernel uses its x indices for more than a global index");
  if (Error E = analyze(M, Kernel, M.GlobalIndex, FAM))
    return E;
  for (Instruction &I : instructions(Kernel)) {
    if (I.isTerminator() && M.Filters.contains(I.getParent()) &&
        !addLimit(M, cast<BranchInst>(I).getCondition()))
      return refuse("OddFilter",
                    "the kernel tests more than its index against a size", &I);
    if (!isa<LoadInst, StoreInst>(I) || !M.Varying.contains(&I))
      continue;
    bool Conditional = any_of(M.Forks, [&](const auto &F) {
      return is_contained(F.second.Blocks, I.getParent());
    });
    if (Conditional ||
        !addElement(M, getLoadStorePointerOperand(&I), I.getDataLayout()))
      return refuse("NotElementwise", "an access could not be widened", &I);
  }
  return M;
}
