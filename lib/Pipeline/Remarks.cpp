//===- Remarks.cpp - Decisions, held until they are final -----------------===//

#include "gpuopt/Pipeline/Remarks.h"
#include "gpuopt/Analysis/Refusal.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"

using namespace llvm;
using namespace gpuopt;

constexpr const char *PassName = "gpuopt";

Remarks::Remark &Remarks::add(Kind Is, StringRef Name,
                              DiagnosticLocation Where) {
  return All.emplace_back(Remark{Is, Name, Where, {}});
}

Remarks::Remark &Remarks::add(Kind Is, StringRef Name, const Loop &L) {
  return add(Is, Name, L.getStartLoc());
}

Remarks::Remark &Remarks::add(Kind Is, StringRef Name, const Function &F) {
  return add(Is, Name, F.getSubprogram());
}

/// A stack object has no line of its own.
static DiagnosticLocation locationOf(const Instruction &I) {
  if (I.getDebugLoc() && I.getDebugLoc().getLine())
    return I.getDebugLoc();
  return I.getFunction()->getSubprogram();
}

Remarks::Remark &Remarks::add(Kind Is, StringRef Name, const Instruction &I) {
  return add(Is, Name, locationOf(I));
}

void Remarks::addRefusal(const Loop &L, StringRef Outcome, Error Refused) {
  addRefusal(L.getStartLoc(), Outcome, std::move(Refused));
}

void Remarks::addRefusal(const Function &F, StringRef Outcome, Error Refused) {
  addRefusal(F.getSubprogram(), Outcome, std::move(Refused));
}

void Remarks::addRefusal(const Instruction &I, StringRef Outcome,
                         Error Refused) {
  addRefusal(locationOf(I), Outcome, std::move(Refused));
}

void Remarks::addRefusal(DiagnosticLocation Where, StringRef Outcome,
                         Error Refused) {
  handleAllErrors(std::move(Refused), [&](const Refusal &Why) {
    // A loop that had nothing to gain has missed nothing.
    Remark &R = All.emplace_back(
        Remark{Why.Name == "NothingToPromote" ? Analysis : Missed,
               Why.Name,
               Where,
               {}});
    R << Outcome << ": " << Why.Reason;
    if (Why.Cause && Why.Cause.getLine())
      R << " (at " << Argument("Cause", Why.Cause) << ")";
  });
}

void Remarks::retract(const Function &Kernel, Error Refused) {
  handleAllErrors(std::move(Refused), [&](const Refusal &Why) {
    for (Remark &R : All)
      if (R.Is == Passed) {
        R = {Missed, Why.Name, R.Location, {}};
        R << "loop left as it was: " << Why.Reason;
      }
    add(Analysis, Why.Name, Kernel) << "kernel left as it was: " << Why.Reason;
  });
}

void Remarks::takeBack(Error Refused) {
  handleAllErrors(std::move(Refused), [&](const Refusal &Why) {
    for (Remark &R : All)
      if (R.Is == Passed) {
        R.Is = Missed;
        R.Name = Why.Name;
        R << ", but that was undone: " << Why.Reason;
      }
  });
}

void Remarks::addDetails(StringRef Prefix, const Remarks &Other) {
  for (const Remark &R : Other.All)
    if (R.Is == Passed)
      append_range((add(Analysis, "InVariant", R.Location) << Prefix).Arguments,
                   R.Arguments);
}

template <typename DiagnosticT>
static void emitAs(const Remarks::Remark &R, Function &F,
                   OptimizationRemarkEmitter &ORE) {
  DiagnosticT Diagnostic(PassName, R.Name, R.Location, &F.getEntryBlock());
  for (const Remarks::Argument &A : R.Arguments)
    Diagnostic << A;
  ORE.emit(Diagnostic);
}

void Remarks::emit(Function &F) const {
  OptimizationRemarkEmitter ORE(&F);
  // Copies of a loop share its line, and often its fate.
  StringSet<> Seen;
  for (const Remark &R : All) {
    std::string Text;
    for (const Argument &A : R.Arguments)
      Text += A.Val;
    if (R.Location.isValid() &&
        !Seen.insert((Twine(R.Location.getLine()) + ":" +
                      Twine(R.Location.getColumn()) +
                      R.Location.getRelativePath() + Text)
                         .str())
             .second)
      continue;
    if (R.Is == Passed)
      emitAs<OptimizationRemark>(R, F, ORE);
    else if (R.Is == Missed)
      emitAs<OptimizationRemarkMissed>(R, F, ORE);
    else
      emitAs<OptimizationRemarkAnalysis>(R, F, ORE);
  }
}

bool gpuopt::savesRecords(const Function &F) {
  return F.getContext().getLLVMRemarkStreamer();
}
