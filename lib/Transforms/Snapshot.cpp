//===- Snapshot.cpp - Undo changes to a function --------------------------===//

#include "gpuopt/Transforms/Snapshot.h"
#include "llvm/IR/Function.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace gpuopt;

static void copyBody(Function &To, const Function &From) {
  ValueToValueMapTy Map;
  for (auto [Old, New] : zip_equal(From.args(), To.args()))
    Map[&Old] = &New;
  SmallVector<BasicBlock *> Blocks;
  for (const BasicBlock &BB : From) {
    Blocks.push_back(
        CloneBasicBlock(&BB, Map, "", &To, nullptr, /*MapAtoms=*/false));
    Map[&BB] = Blocks.back();
  }
  remapInstructionsInBlocks(Blocks, Map);
  To.setAttributes(From.getAttributes());
}

// The copy is in no module, where nothing can trip over it.
Snapshot::Snapshot(Function &F)
    : F(F), Saved(Function::Create(F.getFunctionType(), F.getLinkage(),
                                   F.getAddressSpace())) {
  copyBody(*Saved, F);
}

Snapshot::~Snapshot() { delete Saved; }

void Snapshot::restore() {
  for (BasicBlock &BB : F)
    BB.dropAllReferences();
  F.erase(F.begin(), F.end());
  copyBody(F, *Saved);
}
