//===- Calls.cpp - Inline and specialise calls ----------------------------===//

#include "gpuopt/Transforms/Calls.h"
#include "gpuopt/Analysis/Accesses.h"
#include "gpuopt/Analysis/Callees.h"
#include "gpuopt/Analysis/Kernel.h"
#include "gpuopt/Analysis/Synchronization.h"
#include "gpuopt/Transforms/Cleanup.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/NVPTXAddrSpace.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace gpuopt;

SmallVector<CallBase *> gpuopt::inlineCall(CallBase &Call) {
  Function &Caller = *Call.getCaller(), &Callee = *Call.getCalledFunction();
  InlineFunctionInfo Info;
  if (InlineFunction(Call, Info).isSuccess())
    AttributeFuncs::mergeAttributesForInlining(Caller, Callee);
  return {Info.InlinedCallSites.begin(), Info.InlinedCallSites.end()};
}

/// The address space that argument \p Index of \p Call points into, and whether
/// nothing writes there while the kernel runs.
static std::pair<unsigned, bool> factsOf(const CallBase &Call, unsigned Index) {
  const Value *Actual = Call.getArgOperand(Index);
  if (Actual->getType() != PointerType::getUnqual(Call.getContext()) ||
      Call.isPassPointeeByValueArgument(Index) ||
      Call.getCalledFunction()->getArg(Index)->use_empty())
    return {};
  const auto *Param = dyn_cast<Argument>(getUnderlyingObject(Actual));
  switch (memorySpaceOf(Actual)) {
  case MemorySpace::Shared:
    return {NVPTXAS::ADDRESS_SPACE_SHARED, false};
  case MemorySpace::Global:
    if (Param && isKernel(*Param->getParent()) && Param->hasNoAliasAttr() &&
        Param->onlyReadsMemory() &&
        !errorToBool(checkNoAcquire(*Param->getParent())))
      return {NVPTXAS::ADDRESS_SPACE_GLOBAL, true};
    return {};
  default:
    return {};
  }
}

bool gpuopt::canSpecialize(const CallBase &Call) {
  const Function &Callee = *Call.getCalledFunction();
  return !Callee.hasOptNone() && !Call.isMustTailCall() &&
         !takesLabelAddress(Callee) &&
         any_of(seq(Call.arg_size()),
                [&](unsigned Index) { return factsOf(Call, Index).first; });
}

static void applyFacts(Argument &Param, unsigned Space, bool Constant) {
  Function &F = *Param.getParent();
  if (Constant)
    for (Instruction &I : instructions(F))
      if (auto *Load = dyn_cast<LoadInst>(&I);
          Load && Load->isSimple() &&
          getUnderlyingObjectAggressive(Load->getPointerOperand()) == &Param)
        Load->setMetadata(LLVMContext::MD_invariant_load,
                          MDNode::get(F.getContext(), {}));
  // A round trip through the space would be folded away, so cast each address.
  for (Instruction &I : instructions(F))
    if (Value *Pointer = getLoadStorePointerOperand(&I);
        Pointer && Pointer->getType() == Param.getType() &&
        getUnderlyingObjectAggressive(Pointer) == &Param) {
      IRBuilder<> Builder(&I);
      I.setOperand(
          isa<LoadInst>(I) ? LoadInst::getPointerOperandIndex()
                           : StoreInst::getPointerOperandIndex(),
          Builder.CreateAddrSpaceCast(Pointer, Builder.getPtrTy(Space)));
    }
}

void Specializer::specialize(CallBase &Call) {
  Facts Known;
  for (unsigned Index : seq(Call.arg_size()))
    Known.push_back(factsOf(Call, Index));
  Function *Callee = Call.getCalledFunction();
  Function *&Copy = Copies[{Callee, Known}];
  if (!Copy) {
    ValueToValueMapTy Map;
    Copy = copyPrivately(*Callee, "_gpuopt", Map);
    for (auto [Param, Fact] : zip_equal(Copy->args(), Known))
      if (Fact.first)
        applyFacts(Param, Fact.first, Fact.second);
  }
  Call.setCalledFunction(Copy);
}

SmallVector<Function *> Specializer::copies() const {
  return to_vector(make_second_range(Copies));
}

void gpuopt::hoistCalls(ArrayRef<CallBase *> Calls, const Loop &L) {
  CallBase *Kept = Calls.front();
  Kept->moveBefore(L.getLoopPreheader()->getTerminator()->getIterator());
  Kept->dropUBImplyingAttrsAndMetadata();
  Kept->updateLocationAfterHoist();
  for (CallBase *Call : drop_begin(Calls)) {
    Call->replaceAllUsesWith(Kept);
    Call->eraseFromParent();
  }
}
