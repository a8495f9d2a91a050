//===- Uninitialized.cpp - Sums that start from nothing -------------------===//

#include "gpuopt/Analysis/Uninitialized.h"
#include "gpuopt/Analysis/Kernel.h"
#include "gpuopt/Analysis/Refusal.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace gpuopt;

/// Whether \p Phi is undefined unless it holds an earlier result of \p Update.
static bool startsUndefined(const PHINode &Phi, const Instruction &Update) {
  SmallSetVector<const Value *, 8> Sources;
  Sources.insert(&Phi);
  for (size_t Next = 0; Next != Sources.size(); ++Next) {
    const Value *Source = Sources[Next];
    if (const auto *Merge = dyn_cast<PHINode>(Source))
      Sources.insert_range(Merge->operand_values());
    else if (Source != &Update && !isa<UndefValue>(Source))
      return false;
  }
  return Sources.contains(&Update);
}

static bool updatesUndefined(const Instruction &I) {
  return isa<BinaryOperator>(I) &&
         any_of(I.operand_values(), [&](const Value *Operand) {
           return isa<PHINode>(Operand) &&
                  startsUndefined(*cast<PHINode>(Operand), I);
         });
}

Error gpuopt::checkSumsAreInitialized(const Function &Kernel) {
  if (const Instruction *I = findReached(Kernel, updatesUndefined))
    return refuse("Uninitialized",
                  "it updates a variable that was never initialised", I);
  return Error::success();
}
