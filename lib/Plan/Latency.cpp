//===- Latency.cpp - What instructions cost -------------------------------===//

#include "gpuopt/Plan/Latency.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace gpuopt;

static InstructionCost costOfCall(const CallBase &Call, bool IsDouble) {
  const auto *Intrinsic = dyn_cast<IntrinsicInst>(&Call);
  if (!Intrinsic)
    return Call.isInlineAsm() ? InstructionCost{1, 6}
                              : InstructionCost{40, 200, 0, true};
  if (Intrinsic->isAssumeLikeIntrinsic() ||
      Intrinsic->getIntrinsicID() == llvm::Intrinsic::arithmetic_fence)
    return {};
  StringRef Name = Intrinsic->getCalledFunction()->getName();
  if (Call.isConvergent())
    return {2, 25, 0, Name.contains(".bar")};
  if (Name.contains(".approx") && (!IsDouble || Name.contains(".ftz")))
    return Name.contains(".ftz") ? InstructionCost{4, 25}
                                 : InstructionCost{7, 40};
  if (Name.contains("sqrt") || Name.contains(".div.") || Name.contains(".rcp."))
    return {10, 70, IsDouble ? 8.0 : 0.0, true};
  return IsDouble ? InstructionCost{1, 8, 1} : InstructionCost{1, 4};
}

InstructionCost gpuopt::costOf(const Instruction &I) {
  bool IsDouble = I.getType()->getScalarType()->isDoubleTy();
  double Halves =
      I.getType()->isIntegerTy(64) || I.getType()->isPointerTy() ? 2 : 1;
  switch (I.getOpcode()) {
  case Instruction::PHI:
  case Instruction::BitCast:
  case Instruction::Trunc:
  case Instruction::Freeze:
  case Instruction::FNeg:
  case Instruction::PtrToInt:
  case Instruction::IntToPtr:
  case Instruction::AddrSpaceCast:
  case Instruction::ExtractElement:
  case Instruction::InsertElement:
  case Instruction::ExtractValue:
  case Instruction::SExt:
  case Instruction::ZExt:
    return {};
  case Instruction::Br:
  case Instruction::Switch:
    return I.getNumSuccessors() > 1 ? InstructionCost{1, 10, 0, true}
                                    : InstructionCost{};
  case Instruction::GetElementPtr:
    return cast<GetElementPtrInst>(I).hasAllConstantIndices()
               ? InstructionCost{}
               : InstructionCost{1, 5};
  case Instruction::FDiv:
    return I.hasApproxFunc() && !IsDouble
               ? InstructionCost{5, 30}
               : InstructionCost{12, 80, IsDouble ? 8.0 : 0.0, true};
  case Instruction::UDiv:
  case Instruction::SDiv:
  case Instruction::URem:
  case Instruction::SRem:
    return isa<Constant>(I.getOperand(1))
               ? InstructionCost{4 * Halves, 16}
               : InstructionCost{20 * Halves, 90, 0, Halves > 1};
  case Instruction::Call:
    return costOfCall(cast<CallBase>(I), IsDouble);
  default:
    return IsDouble && isa<BinaryOperator>(I) ? InstructionCost{1, 8, 1}
                                              : InstructionCost{Halves, 4};
  }
}

bool gpuopt::isTableLookup(const AccessGroup &G, const Loop &L) {
  return G.Address && G.Address->Form.Spread &&
         constantOf(G.Address->Form.Spread) && !G.Address->Form.strideIn(&L) &&
         !G.hasStores();
}

double gpuopt::loadLatency(const AccessGroup &G, const Loop &L,
                           unsigned Iterations, bool Cached) {
  if (G.Space == MemorySpace::Constant || G.Space == MemorySpace::Parameter)
    return 0;

  if (G.Space != MemorySpace::Global && G.Space != MemorySpace::Generic)
    return HitLatency;
  if (isTableLookup(G, L))
    return HitLatency;
  std::optional<int64_t> Stride = G.constantStride(L);
  double Misses =
      Stride ? std::min(1.0, std::abs(*Stride) * Iterations / SectorBytes) : 1;
  return HitLatency +
         Misses * ((Cached ? L2Latency : MissLatency) - HitLatency);
}
