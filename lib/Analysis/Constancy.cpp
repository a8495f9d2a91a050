//===- Constancy.cpp - What unrolling could fold --------------------------===//

#include "gpuopt/Analysis/Constancy.h"
#include "gpuopt/Analysis/Assembly.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace gpuopt;

/// Whether constant operands make \p I a constant.
static bool isFoldable(const Instruction &I) {
  if (const auto *Load = dyn_cast<LoadInst>(&I)) {
    const auto *Table =
        dyn_cast<GlobalVariable>(getUnderlyingObject(Load->getOperand(0)));
    return Table && Table->isConstant() && Table->hasDefinitiveInitializer();
  }
  // An intrinsic without arguments reads a special register.
  if (const auto *Call = dyn_cast<CallBase>(&I))
    return isPureAssembly(I) ||
           (isa<IntrinsicInst>(I) && Call->doesNotAccessMemory() &&
            !Call->arg_empty());
  return !I.mayReadOrWriteMemory() && !isa<AllocaInst>(I);
}

Constancy Constants::of(const Value *V) const {
  return isa<Instruction, Argument>(V) ? Known.lookup_or(V, Constancy::Never)
                                       : Constancy::Always;
}

Constancy Constants::ofPhi(const PHINode &Phi, const Loop *Repeated,
                           function_ref<bool(const Loop &)> MayUnroll) const {
  auto Inputs =
      map_range(Phi.incoming_values(), [&](const Value *In) { return of(In); });
  if (Repeated)
    return *min_element(Inputs) != Constancy::Never && MayUnroll(*Repeated)
               ? Constancy::Sometimes
               : Constancy::Never;
  // The choice among constants may still be made at run time.
  for (const BasicBlock *From : Phi.blocks()) {
    const BasicBlock *Fork =
        From->getSingleSuccessor() && From->getSinglePredecessor()
            ? From->getSinglePredecessor()
            : From;
    if (const auto *Branch = dyn_cast<BranchInst>(Fork->getTerminator());
        Branch && Branch->isConditional() &&
        of(Branch->getCondition()) == Constancy::Never)
      return Constancy::Never;
  }
  return *max_element(Inputs) == Constancy::Sometimes ? Constancy::Sometimes
                                                      : Constancy::Never;
}

Constants::Constants(const Function &F, const LoopInfo &LI,
                     function_ref<bool(const Loop &)> MayUnroll) {
  for (const BasicBlock *BB : ReversePostOrderTraversal<const Function *>(&F))
    for (const Instruction &I : *BB) {
      Constancy Own = Constancy::Never;
      if (const auto *Phi = dyn_cast<PHINode>(&I))
        Own = ofPhi(*Phi, LI.isLoopHeader(BB) ? LI.getLoopFor(BB) : nullptr,
                    MayUnroll);
      else if (I.getNumOperands() && isFoldable(I))
        Own = *max_element(map_range(I.operand_values(),
                                     [&](const Value *Op) { return of(Op); }));
      Known[&I] = Own;
    }
}
