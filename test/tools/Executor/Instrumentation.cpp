//===- Instrumentation.cpp - Check accesses and record loops --------------===//

#include "Executor/Lowering.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;
using namespace gpuopt::test;

std::string gpuopt::test::describe(Site S) {
  std::string Text;
  raw_string_ostream(Text) << *S;
  // Attachments and attribute groups mean nothing without the module.
  StringRef Code = StringRef(Text).split(", !").first.split(" #").first.trim();
  return ("'" + Code + "' in " + S->getFunction()->getName()).str();
}

Value *HookBuilder::callAddress(uint64_t Address, Type *Result,
                                ArrayRef<Operand> Arguments) {
  SmallVector<Value *> Words;
  for (const Operand &Argument : Arguments) {
    Value *V = Argument.Dynamic ? Argument.Dynamic : getInt64(Argument.Fixed);
    const DataLayout &DL = GetInsertBlock()->getDataLayout();
    V = CreateBitOrPointerCast(V,
                               getIntNTy(DL.getTypeSizeInBits(V->getType())));
    Words.push_back(CreateZExt(V, getInt64Ty()));
  }
  SmallVector<Type *> Parameters(Words.size(), getInt64Ty());
  return CreateCall(FunctionType::get(Result, Parameters, /*isVarArg=*/false),
                    CreateIntToPtr(getInt64(Address), getPtrTy()), Words);
}

Value *HookBuilder::fromWord(Value *Word, Type *Ty) {
  if (Ty->isVoidTy())
    return Word;
  const DataLayout &DL = GetInsertBlock()->getDataLayout();
  return CreateBitOrPointerCast(
      CreateTrunc(Word, getIntNTy(DL.getTypeSizeInBits(Ty))), Ty);
}

static void checkAccess(HookBuilder &B, Value *Address, Value *Size,
                        MaybeAlign Alignment, unsigned Flags) {
  const Instruction &I = *B.Where;
  if (I.isAtomic())
    Flags |= Access::Atomic;
  if (I.isVolatile())
    Flags |= Access::Volatile;
  if (I.hasMetadata(LLVMContext::MD_invariant_load))
    Flags |= Access::Invariant;
  B.call(hooks::access, B.Where, Address, Size, Alignment.valueOrOne().value(),
         Address->getType()->getPointerAddressSpace(), Flags);
}

static Value *sizeOf(HookBuilder &B, Type *Ty) {
  return B.getInt64(B.Where->getDataLayout().getTypeStoreSize(Ty));
}

static void declareLocal(HookBuilder &B, AllocaInst &Local) {
  std::optional<TypeSize> Size = Local.getAllocationSize(Local.getDataLayout());
  if (!Size)
    return B.require(B.getFalse(), "reaches an unsupported dynamic allocation");
  // Padded, so that an overrun does not land in the next variable.
  constexpr uint64_t Padding = 64;
  Local.setAllocatedType(B.getInt8Ty());
  Local.setOperand(0, B.getInt64(*Size + Padding));
  B.SetInsertPoint(Local.getNextNode());
  B.call(hooks::declareLocal, &Local, Size->getFixedValue(), false);
}

/// Threads never run at once, so atomics become plain code after the check.
static void instrumentInstruction(HookBuilder &B, Instruction &I) {
  if (auto *Load = dyn_cast<LoadInst>(&I)) {
    checkAccess(B, Load->getPointerOperand(), sizeOf(B, Load->getType()),
                Load->getAlign(), 0);
    Load->setAtomic(AtomicOrdering::NotAtomic);
  } else if (auto *Store = dyn_cast<StoreInst>(&I)) {
    checkAccess(B, Store->getPointerOperand(),
                sizeOf(B, Store->getAccessType()), Store->getAlign(),
                Access::Write);
    Store->setAtomic(AtomicOrdering::NotAtomic);
  } else if (auto *Update = dyn_cast<AtomicRMWInst>(&I)) {
    checkAccess(B, Update->getPointerOperand(), sizeOf(B, Update->getType()),
                Update->getAlign(), Access::Write);
    lowerAtomicRMWInst(Update);
  } else if (auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I)) {
    checkAccess(B, Swap->getPointerOperand(), sizeOf(B, Swap->getAccessType()),
                Swap->getAlign(), Access::Write);
    lowerAtomicCmpXchgInst(Swap);
  } else if (auto *Bulk = dyn_cast<MemIntrinsic>(&I)) {
    if (auto *Copy = dyn_cast<MemTransferInst>(Bulk))
      checkAccess(B, Copy->getRawSource(), Copy->getLength(),
                  Copy->getSourceAlign(), 0);
    checkAccess(B, Bulk->getRawDest(), Bulk->getLength(), Bulk->getDestAlign(),
                Access::Write);
  } else if (auto *Call = dyn_cast<CallBase>(&I)) {
    lowerCall(B, *Call);
  } else if (auto *Local = dyn_cast<AllocaInst>(&I)) {
    declareLocal(B, *Local);
  } else if (isa<FenceInst>(I)) {
    I.eraseFromParent();
  } else if (isa<UnreachableInst>(I)) {
    B.require(B.getFalse(), "reaches unreachable code");
  } else if (I.isIntDivRem() && !I.getType()->isVectorTy()) {
    B.require(B.CreateIsNotNull(I.getOperand(1)), "divides by zero");
  }
}

static HookBuilder builderAtTop(BasicBlock &Block) {
  return {&*Block.getFirstInsertionPt(), nullptr};
}

static void recordPaths(const Loop &L) {
  SmallVector<BasicBlock *> Latches;
  L.getLoopLatches(Latches);
  for (BasicBlock *Latch : Latches) {
    MDNode *ID = Latch->getTerminator()->getMetadata(LLVMContext::MD_loop);
    if (!ID)
      continue;
    for (const MDOperand &Operand : ID->operands()) {
      auto *Property = dyn_cast_or_null<MDTuple>(Operand);
      if (!Property || Property->getNumOperands() == 0)
        continue;
      auto *Key = dyn_cast_or_null<MDString>(Property->getOperand(0));
      StringRef Name = Key ? Key->getString() : "";
      if (Name.consume_front("gpuopt.loop."))
        builderAtTop(*L.getHeader())
            .call(hooks::enterPath, Name.data(), Name.size());
    }
  }
}

static void instrumentLoops(Function &F) {
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  for (const Loop *L : Loops.getLoopsInPreorder())
    recordPaths(*L);
  // Back edges, unlike loops, cover irreducible cycles too.
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> BackEdges;
  FindFunctionBackedges(F, BackEdges);
  for (const BasicBlock *Target : make_second_range(BackEdges))
    builderAtTop(*const_cast<BasicBlock *>(Target)).call(hooks::step);
}

void gpuopt::test::instrument(Function &F, const Function &Original,
                              bool Contract) {
  SmallVector<std::pair<WeakVH, Site>> Work;
  for (auto [Copy, Source] : zip_equal(instructions(F), instructions(Original)))
    Work.emplace_back(&Copy, &Source);
  // These come first, as intrinsics state their own rounding and flushing.
  if (Contract)
    contract(F);
  fixArithmetic(F);
  if (Contract)
    contractAssembly(F);
  for (const auto &[Copy, Where] : Work)
    if (auto *I = cast_or_null<Instruction>(Copy)) {
      HookBuilder B(I, Where);
      instrumentInstruction(B, *I);
    }
  instrumentLoops(F);
  for (llvm::Argument &Parameter : F.args())
    if (Parameter.hasByValAttr())
      builderAtTop(F.getEntryBlock())
          .call(hooks::declareLocal, &Parameter,
                Parameter.getPassPointeeByValueCopySize(F.getDataLayout()),
                true);
}
