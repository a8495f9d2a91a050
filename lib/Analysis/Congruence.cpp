//===- Congruence.cpp - Branches that repeat earlier ones -----------------===//

#include "gpuopt/Analysis/Congruence.h"
#include "gpuopt/Analysis/Synchronization.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include <map>

using namespace llvm;
using namespace gpuopt;

namespace {
/// Stands for all the values that are known to equal it; null if unknown.
using Number = const void *;

class Numbering {
public:
  explicit Numbering(const DominatorTree &DT) : DT(DT) {}

  /// Call it for an instruction after those that dominate it.
  Number assign(const Instruction &I);

private:
  Number numberOf(const Value *V) const { return Numbers.lookup_or(V, V); }
  Number ofOperation(const Instruction &I);
  Number onLeaving(const BasicBlock &BB, const PHINode &Phi, unsigned &Fuel);

  const DominatorTree &DT;
  DenseMap<const Value *, Number> Numbers;
  std::map<SmallVector<Number, 4>, SmallVector<const Instruction *, 1>>
      Operations;
  std::map<std::array<Number, 3>, char> Choices;
};
} // namespace

Number Numbering::ofOperation(const Instruction &I) {
  if (classifySync(I) != Sync::None || I.mayReadOrWriteMemory() ||
      isa<FreezeInst>(I) || I.isTerminator())
    return nullptr;
  auto &Alike = Operations[to_vector<4>(map_range(
      I.operand_values(), [&](const Value *V) { return numberOf(V); }))];
  for (const Instruction *Earlier : Alike)
    if (Earlier->isSameOperationAs(&I) &&
        Earlier->hasSameSubclassOptionalData(&I))
      return Earlier;
  return Alike.emplace_back(&I);
}

/// The value that \p Phi will take, seen from the end of \p BB. A cycle runs
/// out of fuel.
Number Numbering::onLeaving(const BasicBlock &BB, const PHINode &Phi,
                            unsigned &Fuel) {
  const auto *Branch = dyn_cast<BranchInst>(BB.getTerminator());
  if (!Branch || Fuel == 0)
    return nullptr;
  --Fuel;
  auto Along = [&](unsigned Edge) {
    const BasicBlock *Next = Branch->getSuccessor(Edge);
    return Next == Phi.getParent() ? numberOf(Phi.getIncomingValueForBlock(&BB))
                                   : onLeaving(*Next, Phi, Fuel);
  };
  Number First = Along(0);
  if (!First || Branch->isUnconditional())
    return First;
  Number Second = Along(1);
  return Second ? &Choices[{numberOf(Branch->getCondition()), First, Second}]
                : nullptr;
}

Number Numbering::assign(const Instruction &I) {
  Number Found = nullptr;
  const BasicBlock *BB = I.getParent();
  if (const auto *Phi = dyn_cast<PHINode>(&I); !Phi) {
    Found = ofOperation(I);
  } else if (none_of(Phi->blocks(), [&](const BasicBlock *From) {
               return DT.dominates(BB, From);
             })) {
    unsigned Fuel = 64;
    Found = onLeaving(*DT[BB]->getIDom()->getBlock(), *Phi, Fuel);
  }
  return Numbers[&I] = Found ? Found : &I;
}

SmallVector<std::pair<PHINode *, PHINode *>>
gpuopt::findRepeatedPhis(Function &F, const DominatorTree &DT) {
  // There a phi can run again without the branches that chose its first value.
  ReversePostOrderTraversal<Function *> Order(&F);
  if (containsIrreducibleCFG<const BasicBlock *>(Order, LoopInfo(DT)))
    return {};
  Numbering Numbers(DT);
  DenseMap<Number, SmallVector<PHINode *, 1>> Firsts;
  SmallVector<std::pair<PHINode *, PHINode *>> Repeated;
  for (BasicBlock *BB : Order)
    for (Instruction &I : *BB) {
      Number Own = Numbers.assign(I);
      auto *Phi = dyn_cast<PHINode>(&I);
      if (!Phi)
        continue;
      auto &Equal = Firsts[Own];
      auto *First = find_if(Equal, [&](PHINode *Earlier) {
        return DT.properlyDominates(Earlier->getParent(), BB);
      });
      if (First == Equal.end())
        Equal.push_back(Phi);
      else
        Repeated.emplace_back(Phi, *First);
    }
  return Repeated;
}
