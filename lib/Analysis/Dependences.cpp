//===- Dependences.cpp - Which accesses can meet --------------------------===//

#include "gpuopt/Analysis/Dependences.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace gpuopt;

Dependences::Dependences(const NestAccesses &Accesses)
    : Accesses(Accesses),
      TrustScopes(none_of(Accesses.blocks(), [](const BasicBlock *BB) {
        return any_of(*BB, IsaPred<NoAliasScopeDeclInst>);
      })) {}

/// All `extern __shared__` arrays start at one address, whatever LLVM thinks.
static bool isDynamicShared(const Value *Object) {
  const auto *Variable = dyn_cast<GlobalVariable>(Object);
  return Variable && Variable->isDeclaration() &&
         memorySpaceOf(Variable) == MemorySpace::Shared;
}

bool Dependences::provedApart(const Access &A, const Access &B) const {
  if (A.Inst->hasMetadata(LLVMContext::MD_invariant_load) ||
      B.Inst->hasMetadata(LLVMContext::MD_invariant_load))
    return true;

  // Alias analysis speaks of one iteration unless it is asked about objects
  // that are the same in all of them.
  auto ObjectsOf = [&](const Access &Of) {
    SmallVector<const Value *, 2> Objects;
    getUnderlyingObjects(Of.pointer(), Objects);
    return Objects;
  };
  auto Locate = [&](const Value *Object, const Access &Of) {
    AAMDNodes Tags = Of.Inst->getAAMetadata();
    if (!TrustScopes)
      Tags.Scope = Tags.NoAlias = nullptr;
    return MemoryLocation::getBeforeOrAfter(Object, Tags);
  };
  BatchAAResults AA(Accesses.context().AA);
  AA.enableCrossIterationMode();
  for (const Value *ObjectA : ObjectsOf(A))
    for (const Value *ObjectB : ObjectsOf(B)) {
      MemoryLocation First = Locate(ObjectA, A), Second = Locate(ObjectB, B);
      if (isDynamicShared(ObjectA) && isDynamicShared(ObjectB))
        Second.Ptr = First.Ptr;
      // CUDA code often views one buffer through several types.
      if (First.Ptr == Second.Ptr)
        First.AATags.TBAA = nullptr;
      if (!AA.isNoAlias(First, Second))
        return false;
    }
  return true;
}

Dependence Dependences::between(const AccessGroup &A,
                                const AccessGroup &B) const {
  if (!A.hasStores() && !B.hasStores())
    return Dependence::Absent;
  if (&A == &B)
    return A.isAffine() ? Dependence::Known : Dependence::Irregular;
  if (A.Space != B.Space && A.Space != MemorySpace::Generic &&
      B.Space != MemorySpace::Generic)
    return Dependence::Absent;

  auto [Entry, IsNew] = Cache.try_emplace(std::minmax(A.Index, B.Index));
  if (!IsNew)
    return Entry->second;
  bool Apart = all_of(A.Members, [&](const Access *X) {
    return all_of(B.Members, [&](const Access *Y) {
      return (!X->isStore() && !Y->isStore()) || provedApart(*X, *Y);
    });
  });
  if (Apart)
    return Entry->second = Dependence::Absent;
  // Comparing the ranges of two lookups in one table would always fail.
  bool Checkable =
      Accesses.isBounded(A) && Accesses.isBounded(B) &&
      (A.isAffine() || B.isAffine() || A.Address->Base != B.Address->Base);
  return Entry->second =
             Checkable ? Dependence::Checkable : Dependence::Irregular;
}

std::optional<int64_t> gpuopt::dependenceDistance(const Access &Earlier,
                                                  const Access &Later,
                                                  const Loop &L) {
  auto OverlapsAt = [&](int64_t Offset) {
    return Offset < Earlier.Offset + Earlier.Size &&
           Earlier.Offset < Offset + Later.Size;
  };
  int64_t Stride = Earlier.Group->constantStride(L).value_or(0);
  if (!Stride)
    return OverlapsAt(Later.Offset) ? std::optional(Earlier.Shift - Later.Shift)
                                    : std::nullopt;
  int64_t Nearest = (Earlier.Offset - Later.Offset) / Stride;
  for (int64_t Distance : {Nearest, Nearest + 1, Nearest - 1})
    if (OverlapsAt(Later.Offset + Distance * Stride))
      return Distance;
  return std::nullopt;
}
