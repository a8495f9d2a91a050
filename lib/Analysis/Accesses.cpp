//===- Accesses.cpp - The loads and stores of a loop nest -----------------===//

#include "gpuopt/Analysis/Accesses.h"
#include "gpuopt/Analysis/Kernel.h"
#include "gpuopt/Analysis/LoopTags.h"
#include "gpuopt/Analysis/Refusal.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace llvm;
using namespace gpuopt;

LoopContext::LoopContext(Function &F, FunctionAnalysisManager &FAM)
    : LI(FAM.getResult<LoopAnalysis>(F)),
      DT(FAM.getResult<DominatorTreeAnalysis>(F)),
      SE(FAM.getResult<ScalarEvolutionAnalysis>(F)),
      AA(FAM.getResult<AAManager>(F)) {}

static MemorySpace spaceOfObject(const Value *Object) {
  switch (Object->getType()->getPointerAddressSpace()) {
  case NVPTXAS::ADDRESS_SPACE_GLOBAL:
    return MemorySpace::Global;
  case NVPTXAS::ADDRESS_SPACE_SHARED:
    return MemorySpace::Shared;
  case NVPTXAS::ADDRESS_SPACE_CONST:
    return MemorySpace::Constant;
  case NVPTXAS::ADDRESS_SPACE_LOCAL:
    return MemorySpace::Local;
  default:
    break;
  }
  if (isa<AllocaInst>(Object))
    return MemorySpace::Local;
  const auto *Param = dyn_cast<Argument>(Object);
  if (Param && Param->hasByValAttr())
    return MemorySpace::Parameter;
  // The host can pass a kernel no pointer but one to global memory, be it in a
  // struct.
  if (const auto *Load = dyn_cast<LoadInst>(Object))
    Param = readOnlyParameterOf(*Load);
  return Param && isKernel(*Param->getParent()) ? MemorySpace::Global
                                                : MemorySpace::Generic;
}

MemorySpace gpuopt::memorySpaceOf(const Value *Pointer) {
  SmallVector<const Value *> Objects;
  getUnderlyingObjects(Pointer, Objects);
  auto Spaces = map_range(Objects, spaceOfObject);
  return !Objects.empty() && all_equal(Spaces) ? *Spaces.begin()
                                               : MemorySpace::Generic;
}

StringRef gpuopt::describe(MemorySpace Space) {
  constexpr StringRef Names[] = {"global", "shared",    "constant",
                                 "local",  "parameter", "generic"};
  return Names[static_cast<unsigned>(Space)];
}

bool Access::isStore() const { return isa<StoreInst>(Inst); }

Value *Access::pointer() const { return getLoadStorePointerOperand(Inst); }

bool AccessGroup::hasLoads() const {
  return any_of(Members, [](const Access *A) { return !A->isStore(); });
}

bool AccessGroup::hasStores() const {
  return any_of(Members, [](const Access *A) { return A->isStore(); });
}

std::pair<int64_t, int64_t> AccessGroup::offsets() const {
  int64_t Begin = 0, End = 0;
  for (const Access *A : Members) {
    Begin = std::min(Begin, A->Offset);
    End = std::max(End, A->Offset + A->Size);
  }
  return {Begin, End};
}

std::pair<int64_t, int64_t> AccessGroup::shifts() const {
  int64_t Least = 0, Greatest = 0;
  for (const Access *A : Members) {
    Least = std::min(Least, A->Shift);
    Greatest = std::max(Greatest, A->Shift);
  }
  return {Least, Greatest};
}

std::optional<int64_t> AccessGroup::constantStride(const Loop &L) const {
  if (!isAffine())
    return std::nullopt;
  const SCEV *Stride = Address->Form.strideIn(&L);
  std::optional<int64_t> Bytes = Stride ? constantOf(Stride) : 0;
  return Bytes && isInt<32>(*Bytes) ? Bytes : std::nullopt;
}

/// The shift and offset at which \p Address is a member of \p G, if it is.
static std::optional<std::pair<int64_t, int64_t>>
placeIn(const AccessGroup &G, const Linearized &Address, ScalarEvolution &SE) {
  const LinearForm &Form = Address.Form;
  if (!G.isAffine() || Form.Spread || G.Address->Base != Address.Base ||
      G.Address->Form.Strides != Form.Strides)
    return std::nullopt;
  const SCEV *Gap = SE.getMinusSCEV(Form.Start, G.Address->Form.Start);
  if (std::optional<int64_t> Offset = constantOf(Gap))
    return isInt<30>(*Offset) ? std::optional(std::pair(int64_t(0), *Offset))
                              : std::nullopt;
  if (Form.Strides.empty() || constantOf(Form.Strides.back().second))
    return std::nullopt;
  // With a run-time stride, a[(j - 1) * n] is a[j * n] one iteration ago.
  for (int64_t Shift : {1, -1, 2, -2, 3, -3, 4, -4}) {
    const SCEV *Rows =
        SE.getMulExpr(SE.getConstant(Gap->getType(), Shift, true),
                      Form.Strides.back().second);
    if (auto Offset = constantOf(SE.getMinusSCEV(Gap, Rows));
        Offset && isInt<30>(*Offset))
      return std::pair(Shift, *Offset);
  }
  return std::nullopt;
}

void NestAccesses::add(Instruction &I, Linearizer &Forms) {
  const Loop *Parent = Context.LI.getLoopFor(I.getParent());
  int64_t Size = I.getDataLayout().getTypeStoreSize(getLoadStoreType(&I));
  Access &A = Accesses.emplace_back(
      Access{&I, static_cast<unsigned>(Accesses.size()), nullptr, Parent, 0, 0,
             Size, alwaysExecutes(*I.getParent(), *Parent, Context.DT)});
  ByInstruction[&I] = &A;

  // To take the address of a private variable or a parameter would force it
  // into memory, so those count as irregular.
  MemorySpace Space = memorySpaceOf(A.pointer());
  std::optional<Linearized> Address;
  if (Space != MemorySpace::Local && Space != MemorySpace::Parameter)
    Address = Forms.pointer(A.pointer(), *Parent);

  if (Address)
    for (AccessGroup &G : Groups)
      if (auto Place = placeIn(G, *Address, Context.SE)) {
        std::tie(A.Shift, A.Offset) = *Place;
        A.Group = &G;
        G.Members.push_back(&A);
        G.Address->Assumed.add(Address->Assumed);
        return;
      }
  A.Group = &Groups.emplace_back(AccessGroup{
      static_cast<unsigned>(Groups.size()), Space, std::move(Address), {&A}});
}

Expected<std::unique_ptr<NestAccesses>>
NestAccesses::analyze(Loop &Nest, const LoopContext &Context,
                      ArrayRef<LoadInst *> Stable) {
  SmallVector<Loop *, 4> Loops = Nest.getLoopsInPreorder();
  for (const Loop *L : Loops) {
    if (Error E = checkNotOptedOut(*L))
      return E;
    if (L->getLoopDepth() - Nest.getLoopDepth() >= MaxNestDepth)
      return refuse("TooDeep", "the nest is more than " + Twine(MaxNestDepth) +
                                   " loops deep");
    if (!L->isLoopSimplifyForm() || !L->isLCSSAForm(Context.DT) ||
        !L->isSafeToClone())
      return refuse("NotCanonical", "the loop is not in canonical form");
  }
  LoopBlocksRPO Order(&Nest);
  Order.perform(&Context.LI);
  if (containsIrreducibleCFG<const BasicBlock *>(Order, Context.LI))
    return refuse("Irreducible", "the loop has irreducible control flow");

  std::unique_ptr<NestAccesses> Result(new NestAccesses(Nest, Context));
  Result->Blocks.assign(Order.begin(), Order.end());
  Linearizer Forms(Nest, Context.LI, Context.SE, Stable);
  for (const Loop *L : Loops)
    if (std::optional<TripCount> Count =
            computeTripCount(*L, Forms, Context.SE))
      Result->TripCounts.try_emplace(L, std::move(*Count));
  for (BasicBlock *BB : Result->Blocks)
    for (Instruction &I : *BB) {
      if (!isa<LoadInst, StoreInst>(I))
        continue;
      if (Result->Accesses.size() == MaxAccesses)
        return refuse("TooManyAccesses", "the nest has more than " +
                                             Twine(MaxAccesses) +
                                             " loads and stores");
      Result->add(I, Forms);
    }
  return Result;
}

bool NestAccesses::isCountable(const LinearForm &Form,
                               const Loop *Except) const {
  return all_of(Form.Strides, [&](const LinearForm::Term &T) {
    return T.first == Except || tripCount(*T.first);
  });
}

const TripCount *NestAccesses::tripCount(const Loop &L) const {
  auto Found = TripCounts.find(&L);
  if (Found == TripCounts.end())
    return nullptr;
  // The count of a triangular loop is bounded only if the outer loop's is.
  bool Checkable = all_of(Found->second.Assumed.Bounds, [&](const Bound &B) {
    return isCountable(B.Form, &L);
  });
  return Checkable ? &Found->second : nullptr;
}

bool NestAccesses::isBounded(const AccessGroup &G) const {
  return G.Address && isCountable(G.Address->Form, nullptr) &&
         all_of(G.Address->Assumed.Bounds,
                [&](const Bound &B) { return isCountable(B.Form, nullptr); });
}

bool gpuopt::alwaysExecutes(const BasicBlock &BB, const Loop &L,
                            const DominatorTree &DT) {
  SmallVector<BasicBlock *> Ends = {L.getLoopLatch()};
  L.getExitingBlocks(Ends);
  return all_of(Ends,
                [&](const BasicBlock *End) { return DT.dominates(&BB, End); });
}
