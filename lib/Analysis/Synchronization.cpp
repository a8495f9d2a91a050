//===- Synchronization.cpp - How threads interact -------------------------===//

#include "gpuopt/Analysis/Synchronization.h"
#include "gpuopt/Analysis/Kernel.h"
#include "gpuopt/Analysis/Refusal.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;
using namespace gpuopt;

/// What the toolkit's half-precision headers are written in.
constexpr StringRef ArithmeticOpcodes[] = {
    "abs", "add", "cvt", "ex2", "fma",  "lg2",  "max", "min", "mov",
    "mul", "neg", "rcp", "set", "selp", "setp", "sub", "tanh"};
/// What else CUB's warp primitives and the math library are written in.
constexpr StringRef WarpOpcodes[] = {
    "addc", "and", "bfe",  "bfi",   "lop3", "mad", "madc", "subc", "match",
    "not",  "or",  "prmt", "redux", "shfl", "shl", "shr",  "vote", "xor"};

/// The first word of each statement, which may be a predicate.
static SmallVector<StringRef> opcodesOf(const InlineAsm &Asm,
                                        bool SkipPredicates) {
  SmallVector<StringRef> Opcodes;
  for (StringRef Statement : split(Asm.getAsmString(), ';')) {
    Statement = Statement.ltrim(" \t\n{}$()");
    if (SkipPredicates && Statement.starts_with("@"))
      Statement = Statement.drop_until(isSpace).ltrim();
    if (!Statement.empty() && !Statement.starts_with(".reg"))
      Opcodes.push_back(Statement.take_until(isSpace));
  }
  return Opcodes;
}

static bool isArithmetic(StringRef Opcode) {
  return is_contained(ArithmeticOpcodes, Opcode.split('.').first);
}

std::optional<SmallVector<StringRef>>
gpuopt::pureAsmOpcodes(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || !Call->isInlineAsm() || !Call->doesNotAccessMemory())
    return std::nullopt;
  const auto *Asm = cast<InlineAsm>(Call->getCalledOperand());
  // A '%' names a special register such as %clock, and ':' ends a label.
  StringRef Text = Asm->getAsmString();
  if (Asm->hasSideEffects() || Text.find_first_of("%:") != StringRef::npos ||
      Text.contains(".cc"))
    return std::nullopt;
  SmallVector<StringRef> Opcodes = opcodesOf(*Asm, /*SkipPredicates=*/false);
  return all_of(Opcodes, isArithmetic) ? std::optional(Opcodes) : std::nullopt;
}

bool gpuopt::staysInWarp(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || !Call->isInlineAsm())
    return false;
  const auto &Asm = *cast<InlineAsm>(Call->getCalledOperand());
  // A comment could hide the start of a statement.
  return !Asm.getAsmString().contains('/') &&
         all_of(opcodesOf(Asm, /*SkipPredicates=*/true), [](StringRef Opcode) {
           return isArithmetic(Opcode) ||
                  is_contained(WarpOpcodes, Opcode.split('.').first);
         });
}

static Sync classifyCall(const CallBase &Call) {
  if (Call.isInlineAsm())
    return pureAsmOpcodes(Call) ? Sync::None : Sync::InlineAsm;
  if (Call.cannotDuplicate() || Call.hasOperandBundles())
    return isa<AssumeInst>(Call) ? Sync::None : Sync::UnknownCall;
  if (const auto *Intrinsic = dyn_cast<IntrinsicInst>(&Call)) {
    if (Intrinsic->isAssumeLikeIntrinsic())
      return Sync::None;
    StringRef Name = Intrinsic->getCalledFunction()->getName();
    auto IsOneOf = [&](std::initializer_list<StringRef> Prefixes) {
      return any_of(Prefixes, [&](StringRef P) { return Name.starts_with(P); });
    };
    if (IsOneOf({"llvm.nvvm.shfl.sync", "llvm.nvvm.vote.", "llvm.nvvm.match.",
                 "llvm.nvvm.redux."}))
      return Sync::WarpExchange;
    if (IsOneOf({"llvm.nvvm.barrier.cta.", "llvm.nvvm.bar.warp.sync"}))
      return Sync::Barrier;
    if (IsOneOf({"llvm.nvvm.membar", "llvm.nvvm.fence",
                 "llvm.nvvm.griddepcontrol"}))
      return Sync::Fence;
    if (IsOneOf({"llvm.nvvm.atomic"}))
      return Sync::Atomic;
  }
  bool Pure = Call.doesNotAccessMemory() && Call.willReturn() &&
              Call.doesNotThrow() && !Call.isConvergent();
  return Pure ? Sync::None : Sync::UnknownCall;
}

Sync gpuopt::classifySync(const Instruction &I) {
  if (isa<FenceInst>(I))
    return Sync::Fence;
  if (I.isAtomic())
    return Sync::Atomic;
  if (I.isVolatile())
    return Sync::Volatile;
  if (const auto *Call = dyn_cast<CallBase>(&I))
    return classifyCall(*Call);
  bool Modelled = isa<LoadInst, StoreInst>(I) ||
                  !(I.mayReadOrWriteMemory() || isa<AllocaInst>(I));
  return Modelled ? Sync::None : Sync::UnknownCall;
}

StringRef gpuopt::describe(Sync Kind) {
  switch (Kind) {
  case Sync::None:
    return "nothing";
  case Sync::WarpExchange:
    return "a warp shuffle or vote";
  case Sync::Barrier:
    return "a barrier";
  case Sync::Fence:
    return "a fence";
  case Sync::Atomic:
    return "an atomic operation";
  case Sync::Volatile:
    return "a volatile access";
  case Sync::InlineAsm:
    return "inline assembly";
  case Sync::UnknownCall:
    return "a call with unknown effects";
  }
  llvm_unreachable("unknown kind of synchronisation");
}

SyncPoint gpuopt::findWorstSync(const Loop &L) {
  SyncPoint Worst;
  for (const BasicBlock *BB : L.blocks())
    for (const Instruction &I : *BB)
      if (Sync Kind = classifySync(I); Kind > Worst.Kind)
        Worst = {Kind, &I};
  return Worst;
}

Error gpuopt::checkSyncAtMost(const Loop &L, Sync Allowed) {
  if (SyncPoint Worst = findWorstSync(L); Worst.Kind > Allowed)
    return refuse("Synchronizes", "the loop contains " + describe(Worst.Kind),
                  Worst.At);
  return Error::success();
}

/// Whether \p I could be the read with which a thread polls memory.
static bool mayPoll(const Instruction &I) {
  Sync Kind = classifySync(I);
  if (Kind == Sync::InlineAsm)
    return !staysInWarp(I); // It may hold the whole loop.
  if ((Kind != Sync::Atomic && Kind != Sync::Volatile) || I.use_empty())
    return false;
  auto *BB = const_cast<BasicBlock *>(I.getParent());
  SmallVector<BasicBlock *> Next(successors(BB));
  // In a callee, the loop may be in the caller.
  return !isKernel(*I.getFunction()) ||
         (!Next.empty() && isPotentiallyReachableFromMany(Next, BB, nullptr));
}

bool gpuopt::mayWaitForOtherBlocks(const Function &Kernel) {
  return anyReachedInstruction(Kernel, [](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    bool CalleeUnknown =
        Call && !Call->isInlineAsm() && !Call->getCalledFunction();
    return CalleeUnknown || mayPoll(I) || classifySync(I) == Sync::Fence;
  });
}

// UniformityAnalysis is of no use here: on NVPTX it takes every call to be
// divergent, blockIdx and blockDim among them.
static bool isBlockUniform(const Value *V, unsigned &Fuel) {
  if (isa<Constant>(V))
    return true;
  if (const auto *Param = dyn_cast<Argument>(V))
    return isKernel(*Param->getParent());
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || Fuel == 0)
    return false;
  --Fuel;
  if (const auto *Call = dyn_cast<IntrinsicInst>(I);
      Call && !isa<MinMaxIntrinsic>(Call)) {
    StringRef Name = Call->getCalledFunction()->getName();
    return Name.consume_front("llvm.nvvm.read.ptx.sreg.") &&
           is_contained({"ctaid", "nctaid", "ntid", "warpsize"},
                        Name.split('.').first);
  }
  if (const auto *Load = dyn_cast<LoadInst>(I)) {
    if (!readOnlyParameterOf(*Load))
      return false;
  } else if (!isa<BinaryOperator, CastInst, CmpInst, SelectInst,
                  GetElementPtrInst, MinMaxIntrinsic>(I)) {
    return false;
  }
  return all_of(I->operands(),
                [&](const Value *Op) { return isBlockUniform(Op, Fuel); });
}

bool gpuopt::isBlockUniform(const Value *V) {
  unsigned Fuel = 64;
  return ::isBlockUniform(V, Fuel);
}
