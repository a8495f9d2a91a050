//===- Snapshot.cpp - Undo changes to a function --------------------------===//

#include "gpuopt/Transforms/Snapshot.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace gpuopt;

static void moveBody(Function &To, Function &From) {
  To.splice(To.end(), &From);
  for (auto [Old, New] : zip_equal(From.args(), To.args()))
    Old.replaceAllUsesWith(&New);
  To.setAttributes(From.getAttributes());
}

static Function *createShellOf(const Function &F) {
  return Function::Create(F.getFunctionType(), F.getLinkage(),
                          F.getAddressSpace());
}

Snapshot::Snapshot(Function &F) : F(F), Saved(createShellOf(F)) {
  moveBody(*Saved, F);
  ValueToValueMapTy Map;
  for (auto [Old, New] : zip_equal(Saved->args(), F.args()))
    Map[&Old] = &New;
  SmallVector<BasicBlock *> Blocks;
  for (const BasicBlock &BB : *Saved) {
    Blocks.push_back(
        CloneBasicBlock(&BB, Map, "", &F, nullptr, /*MapAtoms=*/false));
    Map[&BB] = Blocks.back();
  }
  remapInstructionsInBlocks(Blocks, Map);
  DenseMap<DIAssignID *, DIAssignID *> Assignments;
  for (Instruction &I : instructions(F))
    at::remapAssignID(Assignments, I);
}

Snapshot::~Snapshot() { delete Saved; }

void Snapshot::restore() {
  for (BasicBlock &BB : F)
    BB.dropAllReferences();
  F.erase(F.begin(), F.end());
  moveBody(F, *Saved);
}

void Snapshot::swap() {
  Function *Other = createShellOf(F);
  moveBody(*Other, F);
  moveBody(F, *Saved);
  delete std::exchange(Saved, Other);
}
