//===- Flush.cpp - Drop the handling of subnormal inputs ------------------===//

#include "gpuopt/Transforms/Flush.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;
using namespace gpuopt;

void gpuopt::flushToZero(Instruction *Root) {
  cast<CallInst>(Root)->setCalledFunction(Intrinsic::getOrInsertDeclaration(
      Root->getModule(), Intrinsic::nvvm_rsqrt_approx_ftz_f));
}
