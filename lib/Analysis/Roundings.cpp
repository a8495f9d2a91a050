//===- Roundings.cpp - What plain clang fuses -----------------------------===//

#include "gpuopt/Analysis/Roundings.h"
#include "gpuopt/Analysis/Approximations.h"
#include "gpuopt/Analysis/Arithmetic.h"
#include "gpuopt/Analysis/Constancy.h"
#include "gpuopt/Analysis/FusionTracer.h"
#include "gpuopt/Analysis/Kernel.h"
#include "gpuopt/Analysis/Refusal.h"
#include "gpuopt/Target/PtxasFusion.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"
#include <map>

using namespace llvm;
using namespace gpuopt;

bool Roundings::needsRoundingMode(const Instruction &I) const {
  return isa<BinaryOperator>(I) && (isSum(I) || isProduct(I)) &&
         (flushesSubnormals(I) || (MayFuse && (mayContract(I) || IsRelaxed)));
}

bool Roundings::mayContract(const Instruction &I) const {
  return FusesEverything || I.hasAllowContract();
}

static bool hasRelaxingFlags(const Instruction *I) {
  return isa<BinaryOperator>(I) && isa<FPMathOperator>(I) &&
         (I->hasAllowReassoc() || I->hasAllowReciprocal() ||
          I->hasNoSignedZeros());
}

/// Whether another operation could absorb \p I, or a part of it.
static bool mayBeAbsorbed(const Instruction *I) {
  // An FMA with a zero addend is a product.
  const auto *Call = dyn_cast<IntrinsicInst>(I);
  return isProduct(*I) || I->getOpcode() == Instruction::FDiv ||
         isApproximation(*I) || isApproximateRoot(*I) ||
         containsFusableAssembly(*I) ||
         (Call && is_contained({Intrinsic::fma, Intrinsic::fmuladd},
                               Call->getIntrinsicID()));
}

/// What the back end usually does, for code that may round as it likes.
static std::optional<unsigned> usualChoice(const Instruction &I) {
  std::optional<unsigned> Choice;
  unsigned FewestUses = UINT_MAX;
  for (unsigned Index : {0, 1})
    if (const Instruction *Op = absorbableOperand(I, Index);
        Op && (Op->hasOneUse() || Op->getParent() == I.getParent()) &&
        Op->getType() == I.getType() && Op->getNumUses() < FewestUses) {
      Choice = Index;
      FewestUses = Op->getNumUses();
    }
  return Choice;
}

static Error uncertain(const Twine &Why, const Instruction *Cause = nullptr) {
  return refuse("UncertainRounding",
                "it is uncertain how plain clang rounds: " + Why, Cause);
}

namespace {
/// Finds what all the compiled copies of each operation have in common.
class Verdicts {
public:
  Verdicts(ArrayRef<Instruction *> All, ArrayRef<CompiledOperation> Compiled);

  /// The operand that \p I absorbs.
  Expected<std::optional<unsigned>> of(const Instruction &I);

private:
  bool mayBeFolded(const Instruction &I, unsigned LeastDepth);

  ArrayRef<Instruction *> All;
  DenseMap<const Instruction *, SmallVector<const CompiledOperation *, 1>>
      Copies;
  /// Whether the vectoriser has merged sums, and all of those were fused.
  bool FusesVectors;
  std::map<const Function *, std::pair<LoopInfo, std::optional<Constants>>>
      Functions;
};
} // namespace

Verdicts::Verdicts(ArrayRef<Instruction *> All,
                   ArrayRef<CompiledOperation> Compiled)
    : All(All) {
  for (const CompiledOperation &C : Compiled)
    Copies[All[*C.Origin]].push_back(&C);
  auto Vectors = make_filter_range(
      Compiled, [](const CompiledOperation &C) { return C.IsVector; });
  FusesVectors =
      !Vectors.empty() &&
      all_of(Vectors, [](const CompiledOperation &C) { return C.Absorbed; });
}

/// Whether some iterations of \p I may have been computed at compile time,
/// where nothing is fused. Its other copies are in \p LeastDepth loops or more.
bool Verdicts::mayBeFolded(const Instruction &I, unsigned LeastDepth) {
  auto &F = const_cast<Function &>(*I.getFunction());
  auto &[LI, Values] = Functions[&F];
  if (!Values) {
    LI.analyze(DominatorTree(F));
    Values.emplace(F, LI, [](const Loop &) { return true; });
  }
  return LeastDepth < LI.getLoopDepth(I.getParent()) &&
         Values->of(&I) != Constancy::Never;
}

Expected<std::optional<unsigned>> Verdicts::of(const Instruction &I) {
  const Instruction *Own[2] = {};
  if (mayAbsorb(I))
    for (unsigned Index : {0, 1})
      Own[Index] = absorbableOperand(I, Index);

  SmallVector<std::optional<unsigned>> Choices;
  unsigned LeastDepth = Copies.contains(&I) ? UINT_MAX : 0;
  for (const CompiledOperation *C : Copies.lookup(&I)) {
    LeastDepth = std::min(LeastDepth, C->LoopDepth);
    std::optional<unsigned> &Choice = Choices.emplace_back();
    if (!C->Absorbed)
      continue;
    auto OriginOf = [&](unsigned Index) -> const Instruction * {
      std::optional<unsigned> Origin = C->Operands[Index].Origin;
      return Origin ? All[*Origin] : nullptr;
    };
    // Neighbouring iterations may share a product, so both operands count.
    for (unsigned Index : {1 - *C->Absorbed, *C->Absorbed})
      if (Own[Index] && Own[Index] == OriginOf(*C->Absorbed) &&
          (!Own[1 - Index] || Own[1 - Index] == OriginOf(1 - *C->Absorbed)))
        Choice = Index;
    if (!Choice)
      return uncertain("a sum fuses with a product that only later passes "
                       "bring to it",
                       &I);
  }
  if (!all_equal(Choices))
    return uncertain("the copies of an unrolled sum fuse differently", &I);

  if (Choices.empty() && (Own[0] || Own[1])) {
    // A vector stands for only one of its lanes.
    if (!FusesVectors || (Own[0] && Own[1]) || !usualChoice(I))
      return uncertain("later passes remove a sum", &I);
    Choices.push_back(usualChoice(I));
  }
  if (Choices.empty() || !Choices.front())
    return std::nullopt;
  if (mayBeFolded(I, LeastDepth))
    return uncertain("later passes may compute a sum from constants", &I);
  return Choices.front();
}

static Error followPlainBuild(Roundings &R, Function &Kernel,
                              ArrayRef<Instruction *> All,
                              const Probe &Compiler, const Ptxas *Assembler) {
  FusionTracer Tracer;
  if (Error E = Compiler.compile(Kernel, Tracer).moveInto(R.Plain))
    return uncertain(toString(std::move(E)));
  auto ByPtxas = findFusedByPtxas(*R.Plain, Assembler);
  if (!ByPtxas)
    return uncertain(toString(ByPtxas.takeError()));
  for (auto [Number, Input] : *ByPtxas)
    Tracer.Operations[Number].Absorbed = Input;
  for (const CompiledOperation &C : Tracer.Operations)
    if (!C.Origin || !C.IsUnderstood)
      return uncertain("later passes rewrite a sum",
                       C.Origin ? All[*C.Origin] : nullptr);

  Verdicts Verdict(All, Tracer.Operations);
  for (auto [Position, I] : enumerate(All)) {
    Expected<std::optional<unsigned>> Choice = Verdict.of(*I);
    if (!Choice)
      return Choice.takeError();
    if (*Choice)
      R.Absorbed[Position] = **Choice;
  }
  return Error::success();
}

/// Whether PTX has an addition and a multiplication of \p Ty with a rounding
/// mode, on every architecture.
static bool hasRoundingModes(Type *Ty) {
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  if (Vector)
    return Vector->getNumElements() == 2 && Ty->getScalarType()->isHalfTy();
  return Ty->isHalfTy() || Ty->isFloatTy() || Ty->isDoubleTy();
}

/// Inlining could make such a call a direct one, to code that is not pinned.
static bool mayCallUnseenArithmetic(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call && Call->isIndirectCall() &&
         any_of(*I.getModule(), [](const Function &F) {
           return !F.isDeclaration() && !isKernel(F) && F.hasAddressTaken() &&
                  findReached(F, [](const Instruction &Reached) {
                    return mayAbsorb(Reached) || mayBeAbsorbed(&Reached);
                  });
         });
}

Expected<Roundings> Roundings::analyze(Function &Kernel, const Probe &Compiler,
                                       const Ptxas *Assembler) {
  SmallVector<Instruction *> All = reachedInstructions(Kernel);
  if (const Instruction *Call = findReached(Kernel, mayCallUnseenArithmetic))
    return uncertain("a call through a pointer may reach arithmetic", Call);
  Roundings R;
  R.FusesEverything = Compiler.fusesEverything();
  R.IsRelaxed = any_of(All, hasRelaxingFlags);
  R.MayFuse = R.IsRelaxed || any_of(All, mayBeAbsorbed);
  for (const Instruction *I : All)
    if (R.needsRoundingMode(*I) && !hasRoundingModes(I->getType()))
      return refuse("NoRoundingMode",
                    "arithmetic on vectors or __bf16 cannot be kept from "
                    "fusing",
                    I);

  // The math library's operations have no flags at all.
  bool IsFree = R.IsRelaxed && all_of(All, [](const Instruction *I) {
                  return !isa<BinaryOperator>(I) || !isa<FPMathOperator>(I) ||
                         I->hasAllowReassoc() || !I->hasAllowContract();
                });
  if (IsFree) {
    for (auto [Position, I] : enumerate(All))
      if (mayAbsorb(*I) && isa<BinaryOperator>(I))
        if (std::optional<unsigned> Choice = usualChoice(*I);
            Choice && R.mayContract(*I) &&
            R.mayContract(*absorbableOperand(*I, *Choice)))
          R.Absorbed[Position] = *Choice;
    return R;
  }
  if (R.MayFuse && any_of(All, [&](const Instruction *I) {
        return R.needsRoundingMode(*I) || containsFusableAssembly(*I) ||
               isApproximateRoot(*I);
      }))
    if (Error E = followPlainBuild(R, Kernel, All, Compiler, Assembler))
      return E;
  return R;
}
