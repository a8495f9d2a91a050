//===- Jamming.cpp - Whether inner loops may run as one -------------------===//

#include "gpuopt/Analysis/Jamming.h"
#include "gpuopt/Analysis/Batching.h"
#include "gpuopt/Analysis/Lookahead.h"
#include "gpuopt/Analysis/Refusal.h"
#include "gpuopt/Analysis/Synchronization.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace gpuopt;

bool Jamming::isTriangular() const {
  return !Accesses->tripCount(*Inner)->Backedges.isInvariant();
}

SmallVector<Value *> Jamming::findInputs() const {
  SetVector<Value *> Inputs;
  for (BasicBlock *BB : Inner->blocks())
    for (Instruction &I : *BB)
      for (Value *Op : I.operands())
        if (Inner->isLoopInvariant(Op) && !Accesses->nest().isLoopInvariant(Op))
          Inputs.insert(Op);
  return to_vector(Inputs);
}

static Error checkShape(Jamming &J) {
  const NestAccesses &Accesses = *J.Accesses;
  const Loop &Outer = Accesses.nest(), &Inner = *J.Inner;
  if (Error E = checkSyncAtMost(Outer, Sync::None))
    return E;
  if (Error E = Batching::checkUnrollable(Accesses))
    return E;
  if (Inner.getExitingBlock() != Inner.getLoopLatch() ||
      !Accesses.tripCount(Inner))
    return refuse("NotCounted", "the inner trip count is not known on entry");
  for (const Access &A : Accesses.accesses())
    if (A.isStore() && Inner.contains(A.Inst))
      return refuse("InnerStore", "the inner loop writes memory", A.Inst);

  const DominatorTree &DT = Accesses.context().DT;
  BasicBlock *Preheader = Inner.getLoopPreheader();
  if (alwaysExecutes(*Preheader, Outer, DT))
    return Error::success();
  BasicBlock *Before = Preheader->getSinglePredecessor();
  if (!Before || !alwaysExecutes(*Before, Outer, DT) ||
      !isa<BranchInst>(Before->getTerminator()))
    return refuse("ConditionalInner", "the inner loop is under a condition");
  J.Entry = Before->getTerminator();
  return Error::success();
}

/// Adds the checks that let \p Load pass the stores of earlier iterations.
static bool requireUnwritten(const Access &Load, const Dependences &Deps,
                             Jamming &J) {
  const AccessGroup &G = *Load.Group;
  for (const AccessGroup &Writer : J.Accesses->groups()) {
    if (!Writer.hasStores())
      continue;
    switch (Deps.between(G, Writer)) {
    case Dependence::Absent:
      break;
    case Dependence::Checkable:
      J.Checks.requireApart(G, Writer);
      break;
    case Dependence::Irregular:
      return false;
    case Dependence::Known:
      // Each iteration has a cell of its own, and reads it before writing it.
      if (G.Address->Form.Strides.size() != 1 ||
          any_of(G.Members, [&](const Access *A) {
            return A->Shift || (A->isStore() && precedes(*A, Load));
          }))
        return false;
      J.Checks.requireAddresses(G);
      J.Checks.requireDistinctIterations(G);
      break;
    }
  }
  return true;
}

static Error checkInputs(Jamming &J) {
  const NestAccesses &Accesses = *J.Accesses;
  const Loop &Outer = Accesses.nest();
  Dependences Deps(Accesses);
  for (const Access &A : Accesses.accesses())
    if (J.Inner->contains(A.Inst) && !requireUnwritten(A, Deps, J))
      return refuse("InnerReadsOutput",
                    "the inner loop may read what the outer loop writes",
                    A.Inst);

  // These loads execute whenever the inner loop does.
  Lookahead Early(Accesses, [&](const Access &A) {
    return A.Parent == &Outer &&
           (A.Unconditional ||
            A.Inst->getParent() == J.Inner->getLoopPreheader()) &&
           requireUnwritten(A, Deps, J);
  });
  if (!all_of(J.findInputs(),
              [&](Value *V) { return Early.level(V).has_value(); }) ||
      (J.Entry && Early.level(J.Entry->getOperand(0)) != 0U))
    return refuse("CarriedInput",
                  "the inner loop depends on earlier outer iterations");
  return Error::success();
}

Expected<Jamming> Jamming::analyze(Loop &Outer, const LoopContext &Context) {
  if (Outer.getSubLoops().size() != 1 || !Outer.getSubLoops()[0]->isInnermost())
    return refuse("NotSingleInner", "the loop has more than one inner loop");
  auto Analyzed = NestAccesses::analyze(Outer, Context);
  if (!Analyzed)
    return Analyzed.takeError();
  const NestAccesses &Accesses = **Analyzed;
  Jamming J{std::move(*Analyzed), Guard(Accesses), Outer.getSubLoops()[0]};
  if (Error E = checkShape(J))
    return E;
  if (Error E = checkInputs(J))
    return E;
  J.Checks.requireCount(*J.Inner);
  J.Checks.requireCount(Outer);
  if (Error E = J.Checks.checkFeasible())
    return E;
  return J;
}
