//===- Footprint.cpp - What a kernel reads and writes ---------------------===//

#include "gpuopt/Analysis/Footprint.h"
#include "gpuopt/Analysis/Accesses.h"
#include "gpuopt/Analysis/Assembly.h"
#include "gpuopt/Analysis/Synchronization.h"
#include "llvm/Analysis/MemoryLocation.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace gpuopt;

static bool isOutsideGlobalMemory(const Value *Pointer) {
  return !is_contained({MemorySpace::Global, MemorySpace::Generic},
                       memorySpaceOf(Pointer));
}

void Footprint::addUnknown(const Instruction &I) {
  ReadsElsewhere |= I.mayReadFromMemory();
  WritesElsewhere |= I.mayWriteToMemory();
}

void Footprint::add(Instruction &I, const Value *Pointer, uint64_t Size,
                    FormulaBuilder &Formulas) {
  if (isOutsideGlobalMemory(Pointer))
    return;
  SmallVector<const Value *, 2> Objects;
  getUnderlyingObjects(Pointer, Objects, nullptr, /*MaxLookup=*/0);
  if (Objects.size() != 1 || !ParameterField::find(Objects.front()))
    return addUnknown(I);
  const Value *Base = Objects.front();
  Formula Address = Formulas.value(Base, *I.getParent());
  Region *R = find_if(
      Regions, [&](const Region &Known) { return Known.Pointer == Address; });
  if (Address == UnknownFormula || R == Regions.begin() + MaxRegions)
    return addUnknown(I);

  Formula Bytes = Formulas.bytes(Pointer, Size, Base, *I.getParent());
  if (R == Regions.end())
    R = &Regions.emplace_back(Region{Address, Bytes});
  R->Bytes = Formulas.combine(FormulaNode::Between, R->Bytes, Bytes);
  R->Read |= I.mayReadFromMemory();
  R->Written |= I.mayWriteToMemory();
  R->Restricted = isa<Argument>(Base) && cast<Argument>(Base)->hasNoAliasAttr();
  R->Accesses.push_back(&I);
}

/// Whether \p Call reaches no global memory, whatever it orders.
static bool sparesGlobalMemory(const CallBase &Call) {
  Sync Kind = classifySync(Call);
  if (Kind <= Sync::Barrier || staysInWarp(Call))
    return true;
  return Call.onlyAccessesArgMemory() &&
         all_of(Call.args(), [](const Value *Arg) {
           return !Arg->getType()->isPointerTy() || isOutsideGlobalMemory(Arg);
         });
}

Footprint::Footprint(Function &Kernel, FormulaBuilder &Formulas) {
  for (Instruction &I : instructions(Kernel)) {
    if (!I.mayReadOrWriteMemory())
      continue;
    if (std::optional<MemoryLocation> Place = MemoryLocation::getOrNone(&I);
        Place && Place->Size.hasValue())
      add(I, Place->Ptr, Place->Size.getValue(), Formulas);
    else if (const auto *Call = dyn_cast<CallBase>(&I);
             !Call || !sparesGlobalMemory(*Call))
      addUnknown(I);
  }
}

/// Formulas share their parts, so that their text can be far longer.
static uint64_t printedLength(Formula F, ArrayRef<FormulaNode> Nodes) {
  SmallVector<uint64_t> Lengths;
  for (const FormulaNode &N : Nodes.take_front(F + 1))
    Lengths.push_back(N.Op < FormulaNode::Signed
                          ? 1
                          : SaturatingAdd(Lengths[N.First], Lengths[N.Second]));
  return Lengths.back();
}

void Footprint::print(const Function &Kernel, ArrayRef<FormulaNode> Nodes,
                      raw_ostream &OS) const {
  constexpr unsigned MaxPrintedLeaves = 64;
  for (const Region &R : Regions) {
    printFormula(R.Pointer, Nodes, Kernel, OS << "  ");
    OS << (!R.Written ? ": reads "
           : R.Read   ? ": reads and writes "
                      : ": writes ");
    if (R.Bytes == UnknownFormula)
      OS << "anywhere in its allocation";
    else if (printedLength(R.Bytes, Nodes) > MaxPrintedLeaves)
      OS << "a range that the launch determines";
    else
      printFormula(R.Bytes, Nodes, Kernel, OS << "bytes ");
    OS << '\n';
  }
  if (ReadsElsewhere || WritesElsewhere)
    OS << "  other memory: " << (WritesElsewhere ? "may write" : "may read")
       << '\n';
}
