//===- LoopTags.cpp - Which version of a loop this is ---------------------===//

#include "gpuopt/Analysis/LoopTags.h"
#include "gpuopt/Analysis/Refusal.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/MDBuilder.h"

using namespace llvm;
using namespace gpuopt;

static StringRef nameOf(LoopTag Tag) {
  constexpr StringRef Names[] = {
      "gpuopt.loop.fast",       "gpuopt.loop.fallback", "gpuopt.loop.jam",
      "gpuopt.loop.batch",      "gpuopt.loop.wide",     "gpuopt.loop.pipelined",
      "gpuopt.loop.optimistic", "gpuopt.loop.peel",     "gpuopt.loop.recovery",
      "gpuopt.loop.remainder",  "gpuopt.loop.spread"};
  return Names[static_cast<unsigned>(Tag)];
}

bool gpuopt::hasTag(const Loop &L, LoopTag Tag) {
  return findOptionMDForLoop(&L, nameOf(Tag));
}

unsigned gpuopt::jamFactorOf(const Loop &L) {
  return getIntLoopAttribute(&L, nameOf(LoopTag::Jam), 1);
}

bool gpuopt::isFinished(const Loop &L) {
  for (const Loop *Outer = &L; Outer; Outer = Outer->getParentLoop())
    if (hasTag(*Outer, LoopTag::Fallback) || hasTag(*Outer, LoopTag::Recovery))
      return true;
  return hasTag(L, LoopTag::Batch) || hasTag(L, LoopTag::Peel) ||
         hasTag(L, LoopTag::Remainder) || jamFactorOf(L) > 1;
}

static void addProperty(Instruction &Latch, ArrayRef<Metadata *> Property,
                        ArrayRef<StringRef> Replaced = {}) {
  LLVMContext &Context = Latch.getContext();
  Latch.setMetadata(LLVMContext::MD_loop,
                    makePostTransformationMetadata(
                        Context, Latch.getMetadata(LLVMContext::MD_loop),
                        Replaced, MDNode::get(Context, Property)));
}

void gpuopt::addTag(Instruction &Latch, LoopTag Tag, unsigned Factor) {
  MDBuilder MDB(Latch.getContext());
  SmallVector<Metadata *, 2> Property = {MDB.createString(nameOf(Tag))};
  if (Factor)
    Property.push_back(MDB.createConstant(
        ConstantInt::get(Type::getInt32Ty(Latch.getContext()), Factor)));
  addProperty(Latch, Property);
}

void gpuopt::disableUnrolling(Instruction &Latch) {
  addProperty(Latch,
              MDString::get(Latch.getContext(), "llvm.loop.unroll.disable"),
              StringRef("llvm.loop.unroll."));
}

Error gpuopt::checkNotOptedOut(const Loop &L) {
  // LLVM distributes no loop unless asked to, so this pragma changes nothing
  // else.
  for (const Loop *Outer = &L; Outer; Outer = Outer->getParentLoop())
    if (getOptionalBoolLoopAttribute(Outer, "llvm.loop.distribute.enable") ==
        false)
      return refuse("OptedOut", "a pragma turns gpuopt off for the loop");
  return Error::success();
}
