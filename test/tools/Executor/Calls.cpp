//===- Calls.cpp - Lower intrinsics, assembly and library calls -----------===//
//
// Each emit function returns the call's value, any value for a call without
// one, or null if it does not know the callee.
//
//===----------------------------------------------------------------------===//

#include "Executor/Lowering.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace gpuopt::test;

/// Returns the position of \p Word in \p Words.
static std::optional<unsigned> indexOf(StringRef Word,
                                       ArrayRef<StringRef> Words) {
  const StringRef *It = find(Words, Word);
  if (It == Words.end())
    return std::nullopt;
  return It - Words.begin();
}

static Value *emitRegister(HookBuilder &B, StringRef Name) {
  auto [Register, Detail] = Name.split('.');
  auto Which = indexOf(Register, {"tid", "ntid", "ctaid", "nctaid"});
  auto Axis = indexOf(Detail, {"x", "y", "z"});
  if (Which && Axis)
    return B.call(hooks::readRegister, *Which, *Axis);
  if (Name == "dynamic_smem_size")
    return B.call(hooks::dynamicSharedSize);
  Value *Width = B.getInt64(WarpSize);
  if (Name == "warpsize")
    return Width;
  Value *Number = B.call(hooks::threadInBlock);
  if (Name == "warpid")
    return B.CreateUDiv(Number, Width);
  Value *Lane = B.CreateURem(Number, Width);
  if (Name == "laneid")
    return Lane;
  if (Name == "lanemask.lt")
    return B.CreateNot(B.CreateShl(B.getInt64(-1), Lane));
  return nullptr;
}

static Value *emitReduction(HookBuilder &B, Meeting::Category Kind,
                            Value *Members, hooks::Reduction Op,
                            Value *Contribution) {
  return B.call(hooks::reduce, B.Where, Kind, Members, Op, Contribution);
}

static Value *emitWait(HookBuilder &B, Meeting::Category Kind, Value *Members) {
  return emitReduction(B, Kind, Members, hooks::Any, B.getFalse());
}

static Value *emitBarrier(HookBuilder &B, StringRef Name, CallBase &Call) {
  Value *Members =
      Name.ends_with(".count") ? Call.getArgOperand(1) : B.getInt32(0);
  if (Name.starts_with("sync"))
    return emitWait(B, Meeting::Block, Members);
  if (!Name.consume_front("red."))
    return nullptr;
  auto Op = StringSwitch<hooks::Reduction>(Name)
                .StartsWith("and", hooks::All)
                .StartsWith("or", hooks::Any)
                .Default(hooks::Sum);
  Value *Predicate = B.CreateIsNotNull(Call.getArgOperand(Call.arg_size() - 1));
  return emitReduction(B, Meeting::Block, Members, Op, Predicate);
}

static Value *emitShuffle(HookBuilder &B, StringRef Name, CallBase &Call) {
  unsigned Mode =
      *indexOf(Name.split('.').first, {"idx", "up", "down", "bfly"});
  Value *Word = B.call(hooks::shuffle, B.Where, Mode, Call.getArgOperand(0),
                       Call.getArgOperand(1), Call.getArgOperand(2),
                       Call.getArgOperand(3));
  Value *Result = B.fromWord(Word, Call.getArgOperand(1)->getType());
  if (!Call.getType()->isStructTy())
    return Result;
  Value *Pair =
      B.CreateInsertValue(PoisonValue::get(Call.getType()), Result, 0);
  return B.CreateInsertValue(Pair, B.CreateIsNotNull(B.CreateLShr(Word, 32)),
                             1);
}

/// Emits the operations whose result is an integer that a hook computes.
static Value *emitQuery(HookBuilder &B, StringRef Name, CallBase &Call) {
  if (Name.consume_front("read.ptx.sreg."))
    return emitRegister(B, Name);
  if (Name.consume_front("barrier.cta."))
    return emitBarrier(B, Name, Call);
  // LLVM 21's names, whose predicate is an integer.
  if (Name.consume_front("barrier0."))
    return emitBarrier(B, ("red." + Name).str(), Call);
  if (Name == "bar.warp.sync")
    return emitWait(B, Meeting::Warp, Call.getArgOperand(0));
  if (Name == "activemask")
    return emitReduction(B, Meeting::ActiveLanes, B.getInt32(0), hooks::Ballot,
                         B.getTrue());
  if (Name == "redux.sync.add")
    return emitReduction(B, Meeting::Warp, Call.getArgOperand(1), hooks::Sum,
                         Call.getArgOperand(0));
  if (auto Vote = StringSwitch<std::optional<hooks::Reduction>>(Name)
                      .Case("vote.all.sync", hooks::All)
                      .Case("vote.any.sync", hooks::Any)
                      .Case("vote.uni.sync", hooks::Uniform)
                      .Case("vote.ballot.sync", hooks::Ballot)
                      .StartsWith("match.any.sync", hooks::Match)
                      .Default(std::nullopt))
    return emitReduction(B, Meeting::Warp, Call.getArgOperand(0), *Vote,
                         Call.getArgOperand(1));
  if (unsigned Space =
          StringSwitch<unsigned>(Name)
              .Case("isspacep.global", NVPTXAS::ADDRESS_SPACE_GLOBAL)
              .Case("isspacep.shared", NVPTXAS::ADDRESS_SPACE_SHARED)
              .Case("isspacep.const", NVPTXAS::ADDRESS_SPACE_CONST)
              .Case("isspacep.local", NVPTXAS::ADDRESS_SPACE_LOCAL)
              .Default(0))
    return B.call(hooks::isInSpace, Call.getArgOperand(0), Space);
  return nullptr;
}

/// Whether an intrinsic or instruction only affects timing or the order in
/// which writes become visible, neither of which exists here.
static bool hasNoEffect(StringRef Name) {
  static const Regex Pattern(
      "^(membar|fence|prefetch|griddepcontrol|nanosleep)");
  return Pattern.match(Name);
}

static Value *emitNVVM(HookBuilder &B, StringRef Name, CallBase &Call) {
  if (hasNoEffect(Name))
    return B.getFalse();
  if (Name.consume_front("shfl.sync."))
    return emitShuffle(B, Name, Call);
  if (Value *Word = emitQuery(B, Name, Call))
    return B.fromWord(Word, Call.getType());
  return emitMath(B, Name, SmallVector<Value *>(Call.args()), Call.getType());
}

static Value *emitAssembly(HookBuilder &B, StringRef Text, CallBase &Call) {
  Text = Text.trim("{}; \t\n");
  if (!Call.getType()->isVoidTy() || Text.contains(';'))
    return interpretAssembly(B, Call);
  if (Text.empty() || hasNoEffect(Text))
    return B.getFalse();
  static const Regex Barrier("^bar(rier)?(.cta)?.sync(.aligned)? +[0-9]+$");
  if (Barrier.match(Text))
    return emitWait(B, Meeting::Block, B.getInt32(0));
  return nullptr;
}

/// Returns \p Call itself if the host can run it.
static Value *emitCall(HookBuilder &B, CallBase &Call) {
  if (auto *Assembly = dyn_cast<InlineAsm>(Call.getCalledOperand()))
    return emitAssembly(B, Assembly->getAsmString(), Call);
  Function *Callee = Call.getCalledFunction();
  if (!Callee || !Callee->isDeclaration())
    return &Call;

  StringRef Name = Callee->getName();
  if (Name.consume_front("llvm.nvvm."))
    return emitNVVM(B, Name, Call);
  if (is_contained({"llvm.trap", "llvm.ubsantrap", "__assertfail"}, Name))
    return B.call(hooks::trap);
  if (Name == "vprintf")
    return B.fromWord(
        B.call(hooks::print, Call.getArgOperand(0), Call.getArgOperand(1)),
        Call.getType());
  if (Name == "llvm.assume")
    B.require(Call.getArgOperand(0), "breaks an assumption");
  auto *Generic = dyn_cast<IntrinsicInst>(&Call);
  if (!Generic)
    return nullptr;
  if (Call.getType()->isVoidTy() &&
      (Generic->isAssumeLikeIntrinsic() || Name.starts_with("llvm.prefetch")))
    return B.getFalse();
  // Any other access to memory would go unchecked.
  return Generic->isAssumeLikeIntrinsic() ||
                 Call.onlyAccessesInaccessibleMemory()
             ? &Call
             : nullptr;
}

void gpuopt::test::lowerCall(HookBuilder &B, CallBase &Call) {
  Value *Result = emitCall(B, Call);
  if (Result == &Call)
    return;
  if (!Result)
    B.require(B.getFalse(), "reaches an unsupported call");
  if (!Call.use_empty())
    Call.replaceAllUsesWith(Result ? Result : PoisonValue::get(Call.getType()));
  Call.eraseFromParent();
}
