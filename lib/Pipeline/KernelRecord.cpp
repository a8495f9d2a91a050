//===- KernelRecord.cpp - A kernel's summary for reports ------------------===//

#include "gpuopt/Pipeline/KernelRecord.h"
#include "gpuopt/Analysis/Footprint.h"
#include "gpuopt/Plan/RegisterLimits.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;
using namespace gpuopt;
using NV = Remarks::Argument;

std::optional<Resources> KernelRecord::measure() {
  if (!State.canMeasure(Kernel) ||
      errorToBool(checkSelfContained(Kernel, State.Asked)))
    return std::nullopt;
  return expectedToOptional(State.resourcesOf(Kernel));
}

KernelRecord::KernelRecord(Function &Kernel, const KernelIdentity &Identity,
                           FunctionAnalysisManager &FAM, ModuleState &State)
    : Kernel(Kernel), Identity(Identity), State(State) {
  if (!savesRecords(Kernel))
    return;
  Before = measure();
  FormulaBuilder Formulas(FAM.getResult<LoopAnalysis>(Kernel),
                          FAM.getResult<DominatorTreeAnalysis>(Kernel));
  std::string Text;
  raw_string_ostream OS(Text);
  Footprint(Kernel, Formulas).print(Kernel, Formulas.nodes(), OS);
  for (StringRef Line : split(Text, '\n'))
    if (!Line.empty())
      Log.add(Remarks::Analysis, "Footprint", Kernel)
          << NV("Region", Line.trim());
}

void KernelRecord::emit() {
  if (!savesRecords(Kernel))
    return;
  Remarks::Remark &R = Log.add(Remarks::Analysis, "Kernel", Kernel);
  R << "source " << NV("Source", Identity.Source) << " for "
    << NV("Architecture", Identity.Architecture);
  for (auto [When, Needed] :
       {std::pair<std::string, std::optional<Resources>>("Before", Before),
        {"After", measure()}})
    if (Needed)
      R << "; " << StringRef(When).lower() << ": "
        << NV("Registers" + When, Needed->Registers) << " registers, "
        << NV("Spills" + When, Needed->SpillBytes) << " bytes of spills, "
        << NV("Stack" + When, Needed->StackBytes) << " of stack, "
        << NV("Occupancy" + When,
              architectureOf(Kernel).occupancy(Needed->Registers))
        << "% occupancy";
  Log.emit(Kernel);
}
