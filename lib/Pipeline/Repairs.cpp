//===- Repairs.cpp - Fixes for what LLVM leaves slow ----------------------===//

#include "gpuopt/Pipeline/Repairs.h"
#include "gpuopt/Analysis/Callees.h"
#include "gpuopt/Analysis/Congruence.h"
#include "gpuopt/Analysis/Synchronization.h"
#include "gpuopt/Compat.h"
#include "gpuopt/Transforms/PinRoundings.h"

#include "gpuopt/Pipeline/Stages.h"
#include "gpuopt/Plan/ArrayPlanner.h"
#include "gpuopt/Plan/CallPlanner.h"
#include "gpuopt/Plan/DivisionPlanner.h"
#include "gpuopt/Target/Architecture.h"
#include "gpuopt/Transforms/Copies.h"
#include "gpuopt/Transforms/Divide.h"
#include "gpuopt/Transforms/FoldBits.h"
#include "gpuopt/Transforms/SplitSpaces.h"
#include "gpuopt/Transforms/Tables.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/ADCE.h"
#include "llvm/Transforms/Scalar/CorrelatedValuePropagation.h"
#include "llvm/Transforms/Scalar/GVN.h"
#include "llvm/Transforms/Scalar/JumpThreading.h"

#include "gpuopt/Analysis/LoopTags.h"
#include "gpuopt/Transforms/FullUnroll.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"

using namespace llvm;
using namespace gpuopt;
using NV = Remarks::Argument;

/// Beyond this, inlining costs more compile time and instruction cache than the
/// calls did.
constexpr unsigned MaxInlinedInstructions = 12000;

template <typename T = Instruction, typename PredicateT>
static SmallVector<T *> collect(Function &F, PredicateT Matches) {
  SmallVector<T *> Found;
  for (Instruction &I : instructions(F))
    if (auto *Typed = dyn_cast<T>(&I); Typed && Matches(*Typed))
      Found.push_back(Typed);
  return Found;
}

static NV nameOfCallee(const CallBase &Call) {
  StringRef Name = Call.getCalledFunction()->getName();
  return NV("Callee", demangle(Name.split(PinnedSuffix).first));
}

/// Runs \p Passes after a change that the analyses do not know of.
template <typename... PassTs>
static void cleanUp(RepairJob &Job, PassTs... Passes) {
  Job.FAM.invalidate(Job.Kernel, PreservedAnalyses::none());
  runPasses(Job.Kernel, Job.FAM, std::move(Passes)...);
}

/// Gives back to `__restrict__` parameters what a struct or a lambda in memory
/// hid: that they are only read, which allows the read-only cache.
static void recoverReadOnly(Function &Kernel) {
  bool Acquires = errorToBool(checkNoAcquire(Kernel));
  for (Argument &Param : Kernel.args())
    if ((Param.hasByValAttr() || (Param.hasNoAliasAttr() && !Acquires)) &&
        !Param.onlyReadsMemory() && isOnlyLoadedFrom(Param)) {
      Param.removeAttr(Attribute::WriteOnly);
      Param.addAttr(Attribute::ReadOnly);
    }
}

static void simplify(RepairJob &Job) {
  cleanUp(Job, PassBuilder().buildFunctionSimplificationPipeline(
                   OptimizationLevel::O3, ThinOrFullLTOPhase::None));
  recoverReadOnly(Job.Kernel);
}

/// LLVM takes `__restrict__` to rule out other threads' writes too, and would
/// drop an inlined callee's reads after a barrier. It comes back only for what
/// nobody writes.
static void simplifyWithoutRestrict(RepairJob &Job) {
  SmallVector<Argument *> Restricted;
  for (Argument &Param : Job.Kernel.args())
    if (Param.hasNoAliasAttr() && !Param.hasByValAttr()) {
      Param.removeAttr(Attribute::NoAlias);
      Restricted.push_back(&Param);
    }
  simplify(Job);
  if (errorToBool(checkNoAcquire(Job.Kernel)))
    return;
  for (Argument *Param : Restricted)
    if (isOnlyLoadedFrom(*Param))
      Param->addAttr(Attribute::NoAlias);
  recoverReadOnly(Job.Kernel);
}

static bool inlineCalls(RepairJob &Job) {
  SmallVector<CallBase *> Calls = knownCallsOf(Job.Kernel);
  bool Changed = false, Synchronizes = false;
  for (unsigned Next = 0; Next != Calls.size(); ++Next) {
    CallBase &Call = *Calls[Next];
    if (!knownCallee(Call))
      continue;
    if (Error E = checkWorthInlining(Call, MaxInlinedInstructions)) {
      Job.Log.addRefusal(Call, "call not inlined", std::move(E));
      continue;
    }
    Job.Log.add(Remarks::Passed, "Inlined", Call)
        << "inlined " << nameOfCallee(Call);
    Changed = true;
    Synchronizes |= synchronizes(*Call.getCalledFunction());
    append_range(Calls, inlineCall(Call));
  }
  if (Synchronizes)
    simplifyWithoutRestrict(Job);
  else if (Changed)
    simplify(Job);
  return Changed;
}

/// Whether \p Copy fills a stack object from a parameter that never changes.
static bool copiesParameter(const MemTransferInst &Copy) {
  const auto *Param = dyn_cast<Argument>(getUnderlyingObject(Copy.getSource()));
  return isa<AllocaInst>(Copy.getDest()) && Param && Param->hasByValAttr() &&
         Param->onlyReadsMemory() && !Param->hasNoAliasAttr();
}

static bool forwardParameters(RepairJob &Job) {
  auto Copies = collect<MemTransferInst>(Job.Kernel, copiesParameter);
  if (Copies.empty())
    return false;
  for (MemTransferInst *Copy : Copies) {
    Job.Log.add(Remarks::Passed, "Forwarded", *Copy)
        << "read a by-value parameter in place where its copy is not changed";
    // Implied by byval, but InstCombine forwards copies only with it.
    cast<Argument>(getUnderlyingObject(Copy->getSource()))
        ->addAttr(Attribute::NoAlias);
  }
  cleanUp(Job, InstCombinePass());
  return true;
}

static bool shareTables(RepairJob &Job) {
  bool Changed = false;
  for (AllocaInst *Storage : stackObjectsOf(Job.Kernel))
    if (std::optional<StackTable> Table = analyzeStackTable(*Storage);
        Table && !Table->SetUp.empty()) {
      Job.Log.add(Remarks::Passed, "Table", *Table->SetUp.front())
          << "moved a constant table of " << NV("Bytes", Table->Bytes.size())
          << " bytes from the stack to global memory";
      moveToGlobalMemory(*Table);
      Changed = true;
    }
  if (Changed)
    cleanUp(Job, ADCEPass());
  return Changed;
}

static bool promoteArrays(RepairJob &Job) {
  if (stackObjectsOf(Job.Kernel).empty())
    return false;
  canonicalizeLoops(Job.Kernel, Job.FAM);
  SmallVector<Loop *> Loops = planPrivateArrays(
      Job.Kernel, LoopContext(Job.Kernel, Job.FAM),
      [&](const Instruction &I, Error Refused) {
        Job.Log.addRefusal(I, "array left on the stack", std::move(Refused));
      });
  if (Loops.empty())
    return false;
  bool Changed = false;
  // Inner loops first, since unrolling copies them.
  sort(Loops, [](const Loop *A, const Loop *B) {
    return A->getLoopDepth() > B->getLoopDepth();
  });
  for (Loop *L : Loops) {
    DebugLoc Start = L->getStartLoc();
    if (!unrollCompletely(*L, Job.FAM))
      continue;
    Job.Log.add(Remarks::Passed, "Promoted", Start)
        << "unrolled completely to keep a private array in registers";
    Changed = true;
  }
  if (Changed)
    simplify(Job);
  return Changed;
}

/// Whether the back end, or a stage, would do badly with \p Copy.
static bool isSlowCopy(const MemIntrinsic &Copy, const LoopInfo &LI) {
  constexpr unsigned BytewiseLength = 128;
  if (!canExpandCopy(Copy))
    return false;
  if (lengthInBytes(Copy)->uge(BytewiseLength))
    return true;
  const auto *Transfer = dyn_cast<MemTransferInst>(&Copy);
  return Transfer &&
         (std::min(Copy.getDestAlign().valueOrOne(),
                   Transfer->getSourceAlign().valueOrOne()) >= WideBytes ||
          LI.getLoopFor(Copy.getParent()) ||
          isa<AllocaInst>(getUnderlyingObject(Copy.getDest())));
}

static bool expandCopies(RepairJob &Job) {
  auto Fills = collect<MemIntrinsic>(Job.Kernel, fillsNarrowArray);
  for (MemIntrinsic *Fill : Fills) {
    Job.Log.add(Remarks::Passed, "Aligned", *Fill)
        << "aligned a private array for wide accesses";
    alignFilled(*Fill);
  }
  const LoopInfo &LI = Job.FAM.getResult<LoopAnalysis>(Job.Kernel);
  auto Copies = collect<MemIntrinsic>(
      Job.Kernel, [&](const MemIntrinsic &I) { return isSlowCopy(I, LI); });
  if (Copies.empty())
    return !Fills.empty();
  for (MemIntrinsic *Copy : Copies) {
    Job.Log.add(Remarks::Passed, "Expanded", *Copy)
        << (isa<MemSetInst>(Copy) ? "filled " : "copied ")
        << NV("Bytes", lengthInBytes(*Copy)->getZExtValue())
        << " bytes with the widest accesses that are aligned";
    expandCopy(*Copy);
  }
  cleanUp(Job, SROAPass(SROAOptions::ModifyCFG));
  recoverReadOnly(Job.Kernel);
  return true;
}

static bool splitSpaces(RepairJob &Job) {
  if (none_of(instructions(Job.Kernel), mixesSpaces))
    return false;
  for (Instruction *Access : collect(Job.Kernel, mixesSpaces))
    if (mixesSpaces(*Access)) {
      Job.Log.add(Remarks::Passed, "Split", *Access)
          << "split a generic access into one for shared memory and one for "
             "the rest";
      splitBySpace(*Access);
    }
  cleanUp(Job, CorrelatedValuePropagationPass(), JumpThreadingPass(),
          ADCEPass());
  return true;
}

static bool specializeCalls(RepairJob &Job) {
  bool Changed = false;
  for (CallBase *Call : knownCallsOf(Job.Kernel))
    if (canSpecialize(*Call)) {
      Job.Log.add(Remarks::Passed, "Specialized", *Call)
          << "specialised " << nameOfCallee(*Call)
          << " for the memory that its arguments point to";
      Job.Callees.specialize(*Call);
      Changed = true;
    }
  return Changed;
}

static bool simplifyMath(RepairJob &Job) {
  auto Repeated = findRepeatedPhis(
      Job.Kernel, Job.FAM.getResult<DominatorTreeAnalysis>(Job.Kernel));
  // An index that two branches choose alike is not worth a run of ptxas.
  erase_if(Repeated, [](auto Pair) {
    return !Pair.first->getType()->isFloatingPointTy();
  });
  for (auto [Later, Earlier] : Repeated) {
    Job.Log.add(Remarks::Passed, "Reused", *Later)
        << "reused the result of an earlier computation with the same branches";
    Later->replaceAllUsesWith(Earlier);
  }
  unsigned Folded = foldDoubleHalves(Job.Kernel);
  if (Folded)
    Job.Log.add(Remarks::Passed, "Folded", Job.Kernel)
        << "folded " << NV("Folded", Folded)
        << " test(s) of the math library on constant arguments";
  if (!Folded && Repeated.empty())
    return false;
  // What one round leaves constant is taken apart in the next.
  do
    simplify(Job);
  while (foldDoubleHalves(Job.Kernel));
  return true;
}

static bool hoistPureCalls(RepairJob &Job) {
  if (knownCallsOf(Job.Kernel).empty())
    return false;
  canonicalizeLoops(Job.Kernel, Job.FAM);
  bool Changed = false;
  for (const Loop *L : Job.FAM.getResult<LoopAnalysis>(Job.Kernel)
                           .getLoopsInReverseSiblingPreorder())

    if (!errorToBool(checkNotOptedOut(*L)))
      for (ArrayRef<CallBase *> Calls : findRepeatedCalls(*L)) {
        Job.Log.add(Remarks::Passed, "Hoisted", *Calls.front())
            << "moved an invariant call of " << nameOfCallee(*Calls.front())
            << " out of its loop";
        hoistCalls(Calls, *L);
        Changed = true;
      }
  if (Changed)
    simplify(Job);
  return Changed;
}

static bool divideByReciprocals(RepairJob &Job) {
  if (none_of(instructions(Job.Kernel), [](const Instruction &I) {
        return I.isIntDivRem() && !isa<Constant>(I.getOperand(1));
      }))
    return false;
  canonicalizeLoops(Job.Kernel, Job.FAM);
  std::vector<DivisionPlan> Plans = planDivisions(
      LoopContext(Job.Kernel, Job.FAM), [&](const Loop &L, Error Refused) {
        Job.Log.addRefusal(L, "division left as it was", std::move(Refused));
      });
  if (Plans.empty())
    return false;
  for (const DivisionPlan &P : Plans)
    Job.Log.add(Remarks::Passed, "Divided", *P.Nest)
        << NV("Divisions", P.Divisions.size())
        << " division(s) by an invariant became multiplications";
  for_each(Plans, divideByReciprocal);
  cleanUp(Job, ADCEPass());
  return true;
}

static constexpr Repair Repairs[] = {
    // First, because it exposes work to all the others.
    {"inline", Feature::Inline, inlineCalls},
    // Before copies are expanded, while it can still see them.
    {"forward", Feature::Forward, forwardParameters},
    {"tables", Feature::Tables, shareTables},
    {"arrays", Feature::Arrays, promoteArrays},
    {"math", Feature::Math, simplifyMath},
    {"hoist", Feature::Hoist, hoistPureCalls},
    // After the simplifications, which would form copies and merge accesses
    // again.
    {"copies", Feature::Copies, expandCopies},
    {"spaces", Feature::Spaces, splitSpaces},
    {"specialize", Feature::Specialize, specializeCalls},
    // After the stages, which can bound a remainder but not this arithmetic.
    {"divide", Feature::Divide, divideByReciprocals},
};

ArrayRef<Repair> gpuopt::allRepairs() { return Repairs; }
ArrayRef<Repair> gpuopt::earlyRepairs() { return allRepairs().drop_back(); }
ArrayRef<Repair> gpuopt::lateRepairs() { return allRepairs().take_back(); }

void gpuopt::runRepairs(ArrayRef<Repair> Repairs, RepairJob &Job) {
  for (const Repair &R : Repairs)
    if (Job.Asked.allows(R.Switch) && R.Run(Job)) {
      Job.Applied.push_back(R.Switch);
      verifyAfter(R.Name, Job.Kernel);
    }
}
