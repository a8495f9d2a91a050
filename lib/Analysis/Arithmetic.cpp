//===- Arithmetic.cpp - Operations that can fuse --------------------------===//

#include "gpuopt/Analysis/Arithmetic.h"
#include "gpuopt/Analysis/Assembly.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace gpuopt;
using namespace llvm::PatternMatch;

std::optional<PTXStatement> gpuopt::fusableAssembly(const Value &V) {
  std::optional<StringRef> Text = assemblyOf(V);
  if (!Text || !isPureAssembly(cast<Instruction>(V)))
    return std::nullopt;
  PTXText Parsed(*Text);
  constexpr StringRef InOrder[] = {"$0", "$1", "$2"};
  const auto &Call = cast<CallBase>(V);
  if (Parsed.Statements.size() != 1 || !Parsed.Statements[0].isFusable() ||
      !equal(Parsed.Statements[0].Operands, InOrder) || Call.arg_size() != 2 ||
      !all_equal({V.getType(), Call.getArgOperand(0)->getType(),
                  Call.getArgOperand(1)->getType()}))
    return std::nullopt;
  return Parsed.Statements[0];
}

bool gpuopt::containsFusableAssembly(const Instruction &I) {
  return any_of(PTXText(assemblyOf(I).value_or("")).Statements,
                std::mem_fn(&PTXStatement::isFusable));
}

bool gpuopt::isSum(const Value &V) {
  if (std::optional<PTXStatement> S = fusableAssembly(V))
    return S->operation() != "mul";
  return is_contained({Instruction::FAdd, Instruction::FSub},
                      Operator::getOpcode(&V));
}

bool gpuopt::isProduct(const Value &V) {
  if (std::optional<PTXStatement> S = fusableAssembly(V))
    return S->operation() == "mul";
  return Operator::getOpcode(&V) == Instruction::FMul;
}

bool gpuopt::isApproximateRoot(const Value &V) {
  const auto *Call = dyn_cast<IntrinsicInst>(&V);
  return Call && V.getType()->isFloatTy() &&
         (Call->getIntrinsicID() == Intrinsic::sqrt
              ? Call->hasApproxFunc()
              : is_contained({Intrinsic::nvvm_sqrt_approx_f,
                              Intrinsic::nvvm_sqrt_approx_ftz_f},
                             Call->getIntrinsicID()));
}

bool gpuopt::flushesSubnormals(const Instruction &I) {
  return I.getType()->isFloatTy() && flushesFloats(*I.getFunction());
}

bool gpuopt::flushesFloats(const Function &F) {
  return F.getDenormalMode(APFloat::IEEEsingle()).Output ==
         DenormalMode::PreserveSign;
}

bool gpuopt::dependsOnHiddenDivisor(const Instruction &I) {
  return (I.getOpcode() == Instruction::FRem ||
          (I.getOpcode() == Instruction::FDiv && flushesSubnormals(I))) &&
         !isa<Constant>(I.getOperand(1));
}

bool gpuopt::mayAbsorb(const Instruction &I) {
  return isSum(I) ||
         (I.getOpcode() == Instruction::FDiv && I.getType()->isFloatTy());
}

Instruction *gpuopt::absorbableOperand(const Instruction &I, unsigned Index) {
  Value *Op = I.getOperand(Index);
  if (I.getOpcode() == Instruction::FDiv)
    return match(I.getOperand(0), m_FPOne()) && isApproximateRoot(*Op)
               ? cast<Instruction>(Op)
               : nullptr;
  if (auto *Negation = dyn_cast<UnaryOperator>(Op); Negation && !assemblyOf(I))
    Op = Negation->getOperand(0);
  return isProduct(*Op) && isa<CallBase>(Op) == isa<CallBase>(I)
             ? cast<Instruction>(Op)
             : nullptr;
}
