//===- Spreading.cpp - Whether iterations may run side by side ------------===//

#include "gpuopt/Analysis/Spreading.h"
#include "gpuopt/Analysis/Batching.h"
#include "gpuopt/Analysis/LaunchIndices.h"
#include "gpuopt/Analysis/Refusal.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace gpuopt;

Value *gpuopt::counterStep(const PHINode &Phi, const Loop &L) {
  BinaryOperator *Next = nullptr;
  Value *Start = nullptr, *Step = nullptr;
  bool Counts = matchSimpleRecurrence(&Phi, Next, Start, Step) &&
                Next->getOpcode() == Instruction::Add &&
                Phi.getType()->isIntegerTy() && L.isLoopInvariant(Step) &&
                Next == Phi.getIncomingValueForBlock(L.getLoopLatch());
  return Counts ? Step : nullptr;
}

static bool hasShifts(const AccessGroup &G) {
  return G.shifts().first != G.shifts().second;
}

/// Whether \p G moves with the nest's outer loop, and with no other.
static bool movesOnlyWith(const AccessGroup &G, const Loop &Outer) {
  return G.isAffine() && !hasShifts(G) && G.Address->Form.Strides.size() == 1 &&
         G.Address->Form.strideIn(&Outer);
}

static bool requireIndependent(const AccessGroup &A, const AccessGroup &B,
                               const Dependences &Deps, Spreading &S) {
  const Loop &Outer = S.Accesses->nest();
  switch (Deps.between(A, B)) {
  case Dependence::Absent:
    return true;
  case Dependence::Irregular:
    return false;
  case Dependence::Known:
    if (!A.Address->Form.strideIn(&Outer) || hasShifts(A) ||
        !S.Accesses->isBounded(A))
      return false;
    S.Checks.requireAddresses(A);
    S.Checks.requireDistinctIterations(A);
    return true;
  case Dependence::Checkable:
    break;
  }
  if (!movesOnlyWith(A, Outer) || !movesOnlyWith(B, Outer) ||
      A.Address->Base != B.Address->Base) {
    S.Checks.requireApart(A, B);
    return true;
  }
  auto Pace = [&](const AccessGroup &G) {
    return std::abs(G.constantStride(Outer).value_or(MaxStride));
  };
  if (Pace(A) < Pace(B))
    S.Checks.requireApartOrCornered(A, B);
  else
    S.Checks.requireApartOrCornered(B, A);
  return true;
}

/// Adds the checks that let the other copies overtake \p Store.
static bool requireOutsideLoop(StoreInst &Store, const Dependences &Deps,
                               Spreading &S) {
  const NestAccesses &Accesses = *S.Accesses;
  const Loop &Outer = Accesses.nest();
  const LoopContext &Context = Accesses.context();
  AccessGroup Cell{
      static_cast<unsigned>(Accesses.groups().size() + S.Prologue.size()),
      memorySpaceOf(Store.getPointerOperand()),
      Linearizer(Outer, Context.LI, Context.SE, {})
          .pointer(Store.getPointerOperand(), Outer),
      {}};
  int64_t Size =
      Store.getDataLayout().getTypeStoreSize(getLoadStoreType(&Store));
  Access Only{&Store, 0, &Cell, &Outer, 0, 0, Size, true};
  Cell.Members.push_back(&Only);
  S.Prologue.push_back(&Store);
  return all_of(Accesses.groups(), [&](const AccessGroup &G) {
    return requireIndependent(Cell, G, Deps, S);
  });
}

static bool isNeverWritten(LoadInst &Load, AAResults &AA) {
  if (Load.hasMetadata(LLVMContext::MD_invariant_load))
    return true;
  auto Anywhere = [](const Instruction &I) {
    return MemoryLocation::getBeforeOrAfter(
        getUnderlyingObject(getLoadStorePointerOperand(&I)));
  };
  BatchAAResults Batch(AA);
  Batch.enableCrossIterationMode();
  return all_of(instructions(Load.getFunction()), [&](const Instruction &I) {
    return !isa<StoreInst>(I) || Batch.isNoAlias(Anywhere(Load), Anywhere(I));
  });
}

static Error checkOutside(Function &Kernel, const Dependences &Deps,
                          Spreading &S) {
  const Loop &Outer = S.Accesses->nest();
  const LoopContext &Context = S.Accesses->context();
  if (!Outer.getExitBlock()->phis().empty())
    return refuse("LiveOut", "the loop has a result");
  for (Instruction &I : instructions(Kernel)) {
    if (Outer.contains(&I))
      continue;
    if (auto *Load = dyn_cast<LoadInst>(&I);
        Load && !isNeverWritten(*Load, Context.AA))
      return refuse("ReadsOutput",
                    "the kernel may read outside the loop what it writes", &I);
    if (auto *Store = dyn_cast<StoreInst>(&I);
        Store && (!Context.DT.dominates(I.getParent(), Outer.getHeader()) ||
                  !requireOutsideLoop(*Store, Deps, S)))
      return refuse("OutsideStore", "a store outside the loop must wait for it",
                    &I);
  }
  return Error::success();
}

Expected<Spreading> Spreading::analyze(Function &Kernel,
                                       const LoopContext &Context) {
  if (Context.LI.getTopLevelLoops().size() != 1)
    return refuse("NotSingleLoop", "the kernel is not one loop");
  Loop &Outer = **Context.LI.begin();
  if (Error E = checkRegriddable(Kernel))
    return E;
  auto Analyzed = NestAccesses::analyze(Outer, Context);
  if (!Analyzed)
    return Analyzed.takeError();
  const NestAccesses &Accesses = **Analyzed;
  if (Error E = Batching::checkUnrollable(Accesses))
    return E;
  for (PHINode &Phi : Outer.getHeader()->phis())
    if (!counterStep(Phi, Outer))
      return refuse("Recurrence",
                    "an iteration uses a value of the one before");

  Spreading S{std::move(*Analyzed), Guard(Accesses)};
  Dependences Deps(Accesses);
  for (const AccessGroup &A : Accesses.groups())
    for (const AccessGroup &B : drop_begin(Accesses.groups(), A.Index))
      if (!requireIndependent(A, B, Deps, S))
        return refuse("Dependent", "two iterations may touch one cell",
                      B.Members.front()->Inst);
  if (Error E = checkOutside(Kernel, Deps, S))
    return E;
  S.Checks.requireCount(Outer);
  if (Error E = S.Checks.checkFeasible())
    return E;
  return S;
}
