//===- PinnedKernel.cpp - A kernel made safe to change --------------------===//

#include "gpuopt/Pipeline/PinnedKernel.h"
#include "gpuopt/Analysis/Approximations.h"
#include "gpuopt/Analysis/Assembly.h"
#include "gpuopt/Analysis/Uninitialized.h"
#include "gpuopt/Pipeline/Stages.h"
#include "gpuopt/Transforms/PinRoundings.h"

using namespace llvm;
using namespace gpuopt;

PinnedKernel::PinnedKernel(Function &Kernel, FunctionAnalysisManager &FAM,
                           bool Agrees)
    : Kernel(&Kernel), FAM(&FAM), Agrees(Agrees) {
  FAM.clear(Kernel, Kernel.getName());
  Original = std::make_unique<Snapshot>(Kernel);
}

Expected<PinnedKernel> PinnedKernel::pin(Function &Kernel,
                                         FunctionAnalysisManager &FAM,
                                         ModuleState &State, bool WithCallees) {
  if (Error E = checkAssemblyMayChange(Kernel))
    return E;
  if (Error E = checkSumsAreInitialized(Kernel))
    return E;
  Expected<Roundings> R = Roundings::analyze(
      Kernel, State.Compiler,
      State.canMeasure(Kernel) ? &*State.Assembler : nullptr);
  if (!R)
    return R.takeError();
  if (R->Plain)
    State.Plain[&Kernel] = *R->Plain;
  else if (R->IsRelaxed && State.canMeasure(Kernel))
    consumeError(State.plainCodeOf(Kernel).takeError());

  PinnedKernel Pinned(Kernel, FAM, !R->IsRelaxed);
  append_range(State.PinnedCallees, pinRoundings(Kernel, *R, WithCallees));
  verifyAfter("pin", Kernel);
  if (Error E = checkApproximationsVary(Kernel, FAM)) {
    Pinned.unpin();
    return E;
  }
  return Pinned;
}

void PinnedKernel::unpin() {
  FAM->clear(*Kernel, Kernel->getName());
  Original->restore();
}
