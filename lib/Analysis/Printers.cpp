//===- Printers.cpp - The analyses as text --------------------------------===//

#include "gpuopt/Analysis/Printers.h"
#include "gpuopt/Analysis/Dependences.h"
#include "gpuopt/Analysis/Footprint.h"
#include "gpuopt/Analysis/Kernel.h"
#include "gpuopt/Analysis/Promotion.h"
#include "gpuopt/Analysis/RegisterPressure.h"
#include "gpuopt/Analysis/Synchronization.h"
#include "gpuopt/Analysis/ThreadPattern.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace gpuopt;

static void printLoopName(const Loop &L, raw_ostream &OS) {
  OS << "loop ";
  L.getHeader()->printAsOperand(OS, /*PrintType=*/false);
}

static void printAssumptions(const Assumptions &Assumed, raw_ostream &OS) {
  for (const LoadInst *Load : Assumed.StableLoads) {
    OS << ", if ";
    Load->printAsOperand(OS, /*PrintType=*/false);
    OS << " does not change";
  }
}

static void printLoops(const NestAccesses &Accesses, raw_ostream &OS) {
  for (const Loop *L : Accesses.nest().getLoopsInPreorder()) {
    OS << "    i" << L->getLoopDepth() << ": ";
    printLoopName(*L, OS);
    if (const TripCount *Count = Accesses.tripCount(*L)) {
      OS << " counts from 0 to ";
      Count->Backedges.print(OS);
      printAssumptions(Count->Assumed, OS);
    } else {
      OS << " cannot be counted";
    }
    OS << "; synchronises through " << describe(findWorstSync(*L).Kind) << '\n';
  }
}

static void printAccess(const Access &A, ScalarEvolution &SE, raw_ostream &OS) {
  const AccessGroup &G = *A.Group;
  ThreadPattern Threads = patternAcrossThreads(A, SE);
  OS << (A.Unconditional ? "" : "conditional ")
     << (A.isStore() ? "store" : "load") << " of " << A.Size << " bytes, "
     << describe(G.Space) << ", " << Threads.name() << "\n      address: ";
  if (G.Address) {
    G.Address->Base->printAsOperand(OS, /*PrintType=*/false);
    LinearForm Form = G.Address->Form;
    auto Constant = [&](int64_t N) {
      return SE.getConstant(Form.Start->getType(), N, /*isSigned=*/true);
    };
    Form.Start = SE.getAddExpr(Form.Start, Constant(A.Offset));
    if (A.Shift)
      Form.Start =
          SE.getAddExpr(Form.Start, SE.getMulExpr(Constant(A.Shift),
                                                  Form.Strides.back().second));
    OS << " + ";
    Form.print(OS);
    if (!G.Address->Assumed.Bounds.empty())
      OS << ", if its index does not wrap";
    printAssumptions(G.Address->Assumed, OS);
  } else {
    OS << "irregular";
  }
  OS << '\n';
  if (Threads.Step)
    OS << "      next thread: " << *Threads.Step << '\n';
  if (const SCEV *Step = patternAcrossBlocks(A, SE).Step)
    OS << "      next block: " << *Step << '\n';
}

static void printDependence(const Access &A, const Access &B,
                            const Dependences &Deps, raw_ostream &OS) {
  switch (Deps.between(*A.Group, *B.Group)) {
  case Dependence::Absent:
    OS << "absent";
    break;
  case Dependence::Known: {
    const auto &Strides = A.Group->Address->Form.Strides;
    const Loop &L = Strides.empty() ? *A.Parent : *Strides.back().first;
    std::optional<int64_t> Distance = dependenceDistance(A, B, L);
    if (!Distance)
      OS << "absent in i" << L.getLoopDepth();
    else if (Strides.empty())
      OS << "same cell in every iteration";
    else
      OS << "distance " << *Distance << " in i" << L.getLoopDepth();
    break;
  }
  case Dependence::Checkable:
    OS << "checkable at run time";
    break;
  case Dependence::Irregular:
    OS << "irregular";
    break;
  }
}

static void printNest(Loop &Nest, const LoopContext &Context, raw_ostream &OS) {
  OS << "  nest of ";
  printLoopName(Nest, OS);
  OS << ":\n";
  auto Accesses =
      NestAccesses::analyze(Nest, Context, findStableLoads(Nest, Context.DT));
  if (!Accesses) {
    OS << "    not analysed: " << toString(Accesses.takeError()) << '\n';
    return;
  }
  printLoops(**Accesses, OS);
  const std::deque<Access> &All = (*Accesses)->accesses();
  for (auto [Index, A] : enumerate(All)) {
    OS << "    #" << Index << ": ";
    printAccess(A, Context.SE, OS);
  }
  Dependences Deps(**Accesses);
  for (size_t I = 0; I != All.size(); ++I)
    for (size_t J = I + 1; J != All.size(); ++J)
      if (All[I].isStore() || All[J].isStore()) {
        OS << "    #" << I << " -> #" << J << ": ";
        printDependence(All[I], All[J], Deps, OS);
        OS << '\n';
      }
}

void gpuopt::printDependences(Function &F, FunctionAnalysisManager &FAM,
                              raw_ostream &OS) {
  OS << "Dependences of '" << F.getName() << "':\n";
  LoopContext Context(F, FAM);
  for (Loop *Nest : reverse(Context.LI))
    printNest(*Nest, Context, OS);
}

void gpuopt::printRegisterPressure(Function &F, FunctionAnalysisManager &FAM,
                                   raw_ostream &OS) {
  RegisterPressure Pressure(F);
  OS << "Registers of '" << F.getName() << "': " << Pressure.inFunction()
     << '\n';
  for (const Loop *L : FAM.getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
    OS << "  ";
    printLoopName(*L, OS);
    OS << ": " << Pressure.in(*L) << '\n';
  }
}

void gpuopt::printFootprint(Function &F, FunctionAnalysisManager &FAM,
                            raw_ostream &OS) {
  if (!isKernel(F))
    return;
  FormulaBuilder Formulas(FAM.getResult<LoopAnalysis>(F),
                          FAM.getResult<DominatorTreeAnalysis>(F));
  Footprint Touched(F, Formulas);
  OS << "Footprint of '" << F.getName() << "':\n";
  Touched.print(F, Formulas.nodes(), OS);
}
