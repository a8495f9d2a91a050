//===- Refusal.cpp - Why code is left alone -------------------------------===//

#include "gpuopt/Analysis/Refusal.h"
#include "llvm/IR/Instruction.h"

using namespace llvm;
using namespace gpuopt;

char Refusal::ID;

Error gpuopt::refuse(StringRef Name, const Twine &Reason,
                     const Instruction *Cause) {
  return make_error<Refusal>(Name, Reason,
                             Cause ? Cause->getDebugLoc() : DebugLoc());
}
