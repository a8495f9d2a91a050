//===- Kernel.cpp - Kernels, their parameters and callees -----------------===//

#include "gpuopt/Analysis/Kernel.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace gpuopt;

bool gpuopt::isKernel(const Function &F) {
  return F.getCallingConv() == CallingConv::PTX_Kernel;
}

bool gpuopt::takesLabelAddress(const Function &F) {
  return any_of(F, [](const BasicBlock &BB) { return BB.hasAddressTaken(); });
}

const Argument *gpuopt::readOnlyParameterOf(const LoadInst &Load) {
  const auto *Param =
      dyn_cast<Argument>(getUnderlyingObject(Load.getPointerOperand()));
  return Param && Param->hasByValAttr() && Param->onlyReadsMemory() ? Param
                                                                    : nullptr;
}

SmallVector<Function *> gpuopt::reachedFunctions(const Function &Kernel) {
  SmallSetVector<Function *, 4> Reached;
  Reached.insert(const_cast<Function *>(&Kernel));
  for (unsigned Next = 0; Next != Reached.size(); ++Next)
    for (const Instruction &I : instructions(Reached[Next]))
      if (const auto *Call = dyn_cast<CallBase>(&I))
        if (Function *Callee = Call->getCalledFunction();
            Callee && !Callee->isDeclaration())
          Reached.insert(Callee);
  return to_vector(Reached);
}

SmallVector<Instruction *> gpuopt::reachedInstructions(const Function &Kernel) {
  SmallVector<Instruction *> All;
  for (Function *F : reachedFunctions(Kernel))
    append_range(All, make_pointer_range(instructions(F)));
  return All;
}

const Instruction *
gpuopt::findReached(const Function &Kernel,
                    function_ref<bool(const Instruction &)> Matches) {
  for (const Instruction *I : reachedInstructions(Kernel))
    if (Matches(*I))
      return I;
  return nullptr;
}

bool gpuopt::isOptedOut(const Function &F) {
  const GlobalVariable *All =
      F.getParent()->getNamedGlobal("llvm.global.annotations");
  return All && All->hasInitializer() &&
         any_of(All->getInitializer()->operand_values(), [&](const Value *V) {
           const auto *Entry = dyn_cast<ConstantStruct>(V);
           StringRef Text;
           return Entry && Entry->getOperand(0)->stripPointerCasts() == &F &&
                  getConstantStringInfo(Entry->getOperand(1), Text) &&
                  Text == "gpuopt.off";
         });
}
