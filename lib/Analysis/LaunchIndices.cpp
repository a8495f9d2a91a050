//===- LaunchIndices.cpp - How a kernel uses its grid ---------------------===//

#include "gpuopt/Analysis/LaunchIndices.h"
#include "gpuopt/Analysis/Accesses.h"
#include "gpuopt/Analysis/Kernel.h"
#include "gpuopt/Analysis/Refusal.h"
#include "gpuopt/Analysis/Synchronization.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace gpuopt;
using namespace llvm::PatternMatch;

constexpr Intrinsic::ID Registers[4][3] = {
    {Intrinsic::nvvm_read_ptx_sreg_tid_x, Intrinsic::nvvm_read_ptx_sreg_tid_y,
     Intrinsic::nvvm_read_ptx_sreg_tid_z},
    {Intrinsic::nvvm_read_ptx_sreg_ctaid_x,
     Intrinsic::nvvm_read_ptx_sreg_ctaid_y,
     Intrinsic::nvvm_read_ptx_sreg_ctaid_z},
    {Intrinsic::nvvm_read_ptx_sreg_ntid_x, Intrinsic::nvvm_read_ptx_sreg_ntid_y,
     Intrinsic::nvvm_read_ptx_sreg_ntid_z},
    {Intrinsic::nvvm_read_ptx_sreg_nctaid_x,
     Intrinsic::nvvm_read_ptx_sreg_nctaid_y,
     Intrinsic::nvvm_read_ptx_sreg_nctaid_z}};

std::optional<LaunchIndex> LaunchIndex::readBy(const Value &V) {
  if (const auto *Call = dyn_cast<IntrinsicInst>(&V))
    for (auto [Is, Row] : enumerate(Registers))
      for (auto [Dimension, ID] : enumerate(Row))
        if (ID == Call->getIntrinsicID())
          return LaunchIndex{static_cast<Kind>(Is),
                             static_cast<unsigned>(Dimension)};
  return std::nullopt;
}

Intrinsic::ID LaunchIndex::intrinsic() const {
  return Registers[Is][Dimension];
}

SmallVector<Instruction *> LaunchIndex::readsIn(Function &F) const {
  SmallVector<Instruction *> Reads;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<IntrinsicInst>(&I);
        Call && Call->getIntrinsicID() == intrinsic())
      Reads.push_back(Call);
  return Reads;
}

static void collectTests(const Value *Condition, bool Outcome,
                         SmallVectorImpl<PassedTest> &Tests) {
  constexpr unsigned MaxTests = 64;
  const Value *A = nullptr, *B = nullptr;
  if (Tests.size() >= MaxTests)
    return;
  if (const auto *Test = dyn_cast<ICmpInst>(Condition)) {
    CmpInst::Predicate Holds =
        Outcome ? Test->getPredicate() : Test->getInversePredicate();
    Tests.push_back({Test->getOperand(0), Holds, Test->getOperand(1)});
    Tests.push_back({Test->getOperand(1), CmpInst::getSwappedPredicate(Holds),
                     Test->getOperand(0)});
  } else if (Outcome ? match(Condition, m_LogicalAnd(m_Value(A), m_Value(B)))
                     : match(Condition, m_LogicalOr(m_Value(A), m_Value(B)))) {
    collectTests(A, Outcome, Tests);
    collectTests(B, Outcome, Tests);
  }
}

SmallVector<PassedTest> gpuopt::testsPassedAt(const BasicBlock &BB,
                                              const DominatorTree &DT) {
  SmallVector<PassedTest> Tests;
  for (const DomTreeNode *Node = DT.getNode(&BB); Node && Node->getIDom();
       Node = Node->getIDom()) {
    const BasicBlock *Above = Node->getIDom()->getBlock();
    const auto *Branch = dyn_cast<BranchInst>(Above->getTerminator());
    if (Branch && Branch->isConditional())
      for (unsigned Side : {0, 1})
        if (DT.dominates(BasicBlockEdge(Above, Branch->getSuccessor(Side)),
                         &BB))
          collectTests(Branch->getCondition(), Side == 0, Tests);
  }
  return Tests;
}

/// \p Root and the instructions that it is computed from.
static SmallSetVector<const Value *, 16> inputsOf(const Value *Root) {
  SmallSetVector<const Value *, 16> Inputs;
  Inputs.insert(Root);
  for (unsigned Next = 0; Next != Inputs.size(); ++Next)
    if (const auto *I = dyn_cast<Instruction>(Inputs[Next]))
      Inputs.insert_range(I->operand_values());
  return Inputs;
}

static unsigned indicesBehind(const Value *V) {
  unsigned Bits = 0;
  for (const Value *Input : inputsOf(V))
    if (std::optional<LaunchIndex> Index = LaunchIndex::readBy(*Input);
        Index && !Index->isExtent())
      Bits |= Index->bit();
  return Bits;
}

bool gpuopt::isLaunchInvariant(const Value *V) {
  return isBlockUniform(V) && !indicesBehind(V);
}

unsigned gpuopt::findDistinctIndices(const Function &Kernel,
                                     const DominatorTree &DT) {
  unsigned Common = LaunchIndex{LaunchIndex::BlockExtent, 0}.bit() - 1;
  for (const Instruction &I : instructions(Kernel)) {
    const Value *Target = isa<StoreInst>(I) ? getLoadStorePointerOperand(&I)
                          : isa<MemIntrinsic>(I)
                              ? cast<MemIntrinsic>(I).getDest()
                              : nullptr;
    if (!Target || memorySpaceOf(Target) == MemorySpace::Local)
      continue;
    unsigned Own = indicesBehind(Target);
    // Under `if (i == 0)`, the address need not mention i.
    for (const PassedTest &Test : testsPassedAt(*I.getParent(), DT))
      if (Test.Holds == CmpInst::ICMP_EQ && isLaunchInvariant(Test.Right) &&
          none_of(inputsOf(Test.Left), IsaPred<PHINode, LoadInst>))
        Own |= indicesBehind(Test.Left);
    Common &= Own;
  }
  return Common;
}

static bool isSharedVariable(const Value *V) {
  const auto *C = dyn_cast<Constant>(V);
  if (const auto *Variable = dyn_cast_or_null<GlobalValue>(C))
    return memorySpaceOf(Variable) == MemorySpace::Shared;
  return C && any_of(C->operand_values(), isSharedVariable);
}

/// A struct parameter that the kernel writes is a local copy.
static bool usesLocalMemory(const Function &Kernel) {
  return any_of(instructions(Kernel), IsaPred<AllocaInst>) ||
         any_of(Kernel.args(), [](const Argument &Param) {
           return Param.hasByValAttr() && !Param.onlyReadsMemory();
         });
}

Error gpuopt::checkSplittable(const Function &Kernel) {
  for (const Instruction &I : instructions(Kernel)) {
    if (Sync Kind = classifySync(I);
        Kind != Sync::None &&
        (!isa<MemIntrinsic, AllocaInst>(I) || I.isVolatile()))
      return refuse("Synchronizes", "the kernel contains " + describe(Kind),
                    &I);
    if (any_of(I.operand_values(), isSharedVariable))
      return refuse("SharedMemory", "the kernel uses shared memory", &I);
    const auto *Call = dyn_cast<CallBase>(&I);
    if (!Call || Call->isInlineAsm() || LaunchIndex::readBy(I))
      continue;
    if (!Call->getIntrinsicID())
      return refuse("Call", "the kernel makes a call", &I);
    if (StringRef Name = Call->getCalledFunction()->getName();
        Name.consume_front("llvm.nvvm.read.ptx.sreg.")
            ? Name != "warpsize"
            : Name.contains("cluster"))
      return refuse("SpecialRegister", "the kernel asks where it runs", &I);
  }
  return Error::success();
}

Error gpuopt::checkRegriddable(const Function &Kernel) {
  if (usesLocalMemory(Kernel))
    return refuse("LocalMemory", "the kernel uses local memory");
  for (const Instruction &I : instructions(Kernel))
    if (isa<MemIntrinsic>(I))
      return refuse("Copy", "the kernel copies or fills memory in bulk", &I);
  return checkSplittable(Kernel);
}
