//===- FusionTracer.cpp - Follow sums to machine code ---------------------===//

#include "gpuopt/Analysis/FusionTracer.h"
#include "gpuopt/Analysis/Arithmetic.h"
#include "gpuopt/Analysis/Assembly.h"
#include "gpuopt/Analysis/Kernel.h"
#include "gpuopt/Target/PtxasFusion.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace gpuopt;

/// The column tells the two kinds of line number apart.
constexpr unsigned OriginColumn = 1, LoweredColumn = 2;

static void setLine(Instruction &I, unsigned Line, unsigned Column) {
  I.setDebugLoc(DILocation::get(I.getContext(), Line, Column,
                                I.getFunction()->getSubprogram()));
}

static unsigned lineOf(const DebugLoc &Location, unsigned Column) {
  return Location && Location.getCol() == Column ? Location.getLine() : 0;
}

void FusionTracer::copied(Function &Kernel) {
  Module &M = *Kernel.getParent();
  DIBuilder Builder(M);
  DIFile *File = Builder.createFile("probe", "");
  Builder.createCompileUnit(dwarf::DW_LANG_C, File, "gpuopt",
                            /*isOptimized=*/true, "", 0, "",
                            DICompileUnit::NoDebug);
  for (Function &F : M)
    if (!F.isDeclaration())
      F.setSubprogram(Builder.createFunction(
          File, F.getName(), "", File, 0, Builder.createSubroutineType(nullptr),
          0, DINode::FlagZero, DISubprogram::SPFlagDefinition));
  Builder.finalize();

  for (auto [Position, I] : enumerate(reachedInstructions(Kernel))) {
    setLine(*I, Position + 1, OriginColumn);
    // Hoisting drops the line but keeps this, and merging does the opposite.
    if (mayAbsorb(*I) || isProduct(*I) || isApproximateRoot(*I))
      I->setMetadata(
          LLVMContext::MD_annotation,
          MDNode::get(M.getContext(),
                      MDString::get(M.getContext(), utostr(Position))));
  }
}

static std::optional<unsigned> originOf(const Instruction &I) {
  unsigned Position = 0;
  if (const MDNode *Note = I.getMetadata(LLVMContext::MD_annotation))
    if (const auto *Text = dyn_cast<MDString>(Note->getOperand(0));
        Text && to_integer(Text->getString(), Position))
      return Position;
  if (unsigned Line = lineOf(I.getDebugLoc(), OriginColumn))
    return Line - 1;
  return std::nullopt;
}

void FusionTracer::lowered(Function &F) {
  LoopInfo LI((DominatorTree(F)));
  MapVector<Instruction *, unsigned> NewLines;
  auto LineFor = [&](Instruction *I) {
    unsigned &Line = NewLines[I];
    return Line ? Line : Line = ++Lines;
  };
  for (Instruction &I : make_filter_range(instructions(F), mayAbsorb)) {
    unsigned Number = OperationAtLine[LineFor(&I)] = Operations.size();
    CompiledOperation &C = Operations.emplace_back();
    C.Origin = originOf(I);
    C.LoopDepth = LI.getLoopDepth(I.getParent());
    C.IsVector = I.getType()->isVectorTy();
    for (unsigned Index : {0, 1})
      if (Instruction *Op = absorbableOperand(I, Index))
        C.Operands[Index] = {Op, LineFor(Op), originOf(*Op)};
    // It may well vanish, as a sum with zero does.
    C.IsUnderstood = !C.Operands[0].Line && !C.Operands[1].Line;
    if (std::optional<StringRef> Text = assemblyOf(I))
      setAssembly(cast<CallBase>(I), numberSum(Number) + Text->str());
  }
  for (auto [I, Line] : NewLines)
    setLine(*I, Line, LoweredColumn);
}

static StringRef nameOf(const MachineInstr &MI) {
  return MI.getMF()->getSubtarget().getInstrInfo()->getName(MI.getOpcode());
}

/// The line of what \p FMA adds to its product; zero if that has none.
static unsigned addendLine(const MachineInstr &FMA) {
  constexpr unsigned AddendIndex = 3;
  const MachineOperand *Addend = &FMA.getOperand(AddendIndex);
  while (Addend->isReg()) {
    const MachineInstr *Definition =
        FMA.getMF()->getRegInfo().getVRegDef(Addend->getReg());
    if (!Definition)
      break;
    if (!Definition->isCopy() && !nameOf(*Definition).contains("NEG"))
      return lineOf(Definition->getDebugLoc(), LoweredColumn);
    Addend = &Definition->getOperand(1);
  }
  return 0;
}

/// The operand of \p C that is inside \p Fused, if that can be told.
static std::optional<unsigned> findAbsorbed(const CompiledOperation &C,
                                            const MachineInstr &Fused) {
  for (unsigned Index : {0, 1}) {
    const auto &Own = C.Operands[Index], &Other = C.Operands[1 - Index];
    if (Own.Line && (!Other.Line || (!Own.Product && Other.Product) ||
                     addendLine(Fused) == Other.Line))
      return Index;
  }
  return std::nullopt;
}

void FusionTracer::selected(const MachineFunction &MF) {
  SmallVector<std::pair<CompiledOperation *, const MachineInstr *>> Fused;
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB) {
      auto Found =
          OperationAtLine.find(lineOf(MI.getDebugLoc(), LoweredColumn));
      if (Found == OperationAtLine.end())
        continue;
      CompiledOperation &C = Operations[Found->second];
      C.IsUnderstood = true;
      if (nameOf(MI).contains("FMA") || nameOf(MI).contains("RSQRT"))
        Fused.emplace_back(&C, &MI);
    }
  for (auto [C, MI] : Fused) {
    std::optional<unsigned> Index = findAbsorbed(*C, *MI);
    C->IsUnderstood &= Index && C->Absorbed.value_or(*Index) == *Index;
    C->Absorbed = Index;
  }
}
