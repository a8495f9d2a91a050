//===- CallPlanner.cpp - Which calls to inline ----------------------------===//

#include "gpuopt/Plan/CallPlanner.h"
#include "gpuopt/Analysis/Callees.h"
#include "gpuopt/Analysis/Refusal.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace gpuopt;

/// The instructions of \p F with all inlined that can be, or more than \p
/// Limit.
static unsigned flattenedSize(Function &F, unsigned Limit) {
  unsigned Size = F.getInstructionCount();
  for (CallBase *Call : knownCallsOf(F))
    if (Size <= Limit && !errorToBool(checkInlinable(*Call)))
      Size += flattenedSize(*Call->getCalledFunction(), Limit - Size);
  return Size;
}

Error gpuopt::checkWorthInlining(CallBase &Call, unsigned MaxInstructions) {
  if (Error E = checkInlinable(Call))
    return E;
  if (Call.hasFnAttr(Attribute::Cold) ||
      isa<UnreachableInst>(Call.getParent()->getTerminator()))
    return refuse("Cold", "the call is unlikely to run", &Call);
  if (Call.getCaller()->getInstructionCount() +
          flattenedSize(*Call.getCalledFunction(), MaxInstructions) >
      MaxInstructions)
    return refuse("TooMuchCode",
                  "the kernel would have more than " + Twine(MaxInstructions) +
                      " instructions",
                  &Call);
  return Error::success();
}
