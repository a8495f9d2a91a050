//===- Registration.cpp - Hook gpuopt into a pass builder -----------------===//

#include "gpuopt/Pipeline/Registration.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

void gpuopt::registerPasses(PassBuilder &PB) {
  PB.registerPipelineParsingCallback(
      [](StringRef Name, ModulePassManager &,
         ArrayRef<PassBuilder::PipelineElement>) { return Name == "gpuopt"; });
}
