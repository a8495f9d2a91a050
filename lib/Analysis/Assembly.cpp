//===- Assembly.cpp - What inline assembly does ---------------------------===//

#include "gpuopt/Analysis/Assembly.h"
#include "gpuopt/Analysis/Kernel.h"
#include "gpuopt/Analysis/Refusal.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace gpuopt;

/// What the toolkit's half-precision headers are written in.
constexpr StringRef ArithmeticOperations[] = {
    "abs", "add", "cvt", "ex2", "fma",  "lg2",  "max", "min", "mov",
    "mul", "neg", "rcp", "set", "selp", "setp", "sub", "tanh"};

/// What else CUB's warp primitives and the math library are written in.
constexpr StringRef WarpOperations[] = {
    "addc", "and", "bfe",  "bfi",   "lop3", "mad", "madc", "subc", "match",
    "not",  "or",  "prmt", "redux", "shfl", "shl", "shr",  "vote", "xor"};

std::optional<StringRef> gpuopt::assemblyOf(const Value &V) {
  const auto *Call = dyn_cast<CallBase>(&V);
  if (!Call || !Call->isInlineAsm())
    return std::nullopt;
  return cast<InlineAsm>(Call->getCalledOperand())->getAsmString();
}

void gpuopt::setAssembly(CallBase &Call, StringRef Text) {
  const auto &Old = *cast<InlineAsm>(Call.getCalledOperand());
  Call.setCalledOperand(InlineAsm::get(
      Old.getFunctionType(), Text, Old.getConstraintString(),
      Old.hasSideEffects(), Old.isAlignStack(), Old.getDialect()));
}

static bool isArithmetic(const PTXStatement &S) {
  return S.Opcode == ".reg" ||
         (!S.IsLabel && is_contained(ArithmeticOperations, S.operation()));
}

bool gpuopt::isPureAssembly(const Instruction &I) {
  std::optional<StringRef> Text = assemblyOf(I);
  if (!Text)
    return false;
  const auto &Call = cast<CallBase>(I);
  // A '%' names a special register such as %clock.
  return Call.doesNotAccessMemory() &&
         !cast<InlineAsm>(Call.getCalledOperand())->hasSideEffects() &&
         !Text->contains('%') && !Text->contains(".cc") &&
         all_of(PTXText(*Text).Statements, [](const PTXStatement &S) {
           return isArithmetic(S) && !S.IsPredicated;
         });
}

bool gpuopt::staysInWarp(const Instruction &I) {
  std::optional<StringRef> Text = assemblyOf(I);
  return Text && all_of(PTXText(*Text).Statements, [](const PTXStatement &S) {
           return isArithmetic(S) ||
                  (!S.IsLabel && is_contained(WarpOperations, S.operation()));
         });
}

/// Whether \p I declares a name that other assembly sees.
static bool declaresOpenly(const Instruction &I) {
  PTXText Parsed(assemblyOf(I).value_or(""));
  return !Parsed.IsBalanced ||
         any_of(Parsed.Statements, [](const PTXStatement &S) {
           return S.Depth == 0 &&
                  (S.IsLabel || (S.isDirective() && S.Opcode != ".pragma")) &&
                  !S.Text.contains("${:uid}");
         });
}

static bool returnsByItself(const Instruction &I) {
  return any_of(PTXText(assemblyOf(I).value_or("")).Statements,
                [](const PTXStatement &S) { return S.operation() == "ret"; });
}

static bool setsRegisterCount(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return (Call ? Call->getCalledFunction()->getName()
               : assemblyOf(I).value_or(""))
      .contains("setmaxnreg");
}

Error gpuopt::checkAssemblyMayChange(const Function &Kernel) {
  if (const Instruction *I = findReached(Kernel, declaresOpenly))
    return refuse("OpenDeclaration",
                  "its assembly declares a name outside braces, and so cannot "
                  "be copied",
                  I);
  if (const Instruction *I = findReached(Kernel, returnsByItself))
    return refuse("AssemblyReturns",
                  "its assembly returns from the function that holds it", I);
  // ptxas ignores the instruction, or relies on the count that it starts from.
  if (const Instruction *I = findReached(Kernel, setsRegisterCount))
    return refuse("SetsRegisters", "it sets its own register count", I);
  return Error::success();
}
