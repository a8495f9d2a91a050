//===- Tables.cpp - Move a stack table to global memory -------------------===//

#include "gpuopt/Transforms/Tables.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace llvm;
using namespace gpuopt;

/// Not constant memory, which serves one address of a warp at a time.
static GlobalVariable *globalFor(Constant *Contents, Module &M) {
  constexpr StringRef Name = "gpuopt_table";
  for (GlobalVariable &G : M.globals())
    if (G.getName().starts_with(Name) && G.isConstant() &&
        G.hasLocalLinkage() && G.getInitializer() == Contents)
      return &G;
  auto *G = new GlobalVariable(M, Contents->getType(), /*isConstant=*/true,
                               GlobalValue::InternalLinkage, Contents, Name,
                               nullptr, GlobalValue::NotThreadLocal,
                               NVPTXAS::ADDRESS_SPACE_GLOBAL);
  G->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
  return G;
}

void gpuopt::moveToGlobalMemory(const StackTable &Table) {
  AllocaInst &Storage = *Table.Storage;
  GlobalVariable *G =
      globalFor(ConstantDataArray::get(Storage.getContext(), Table.Bytes),
                *Storage.getModule());
  G->setAlignment(std::max(G->getAlign().valueOrOne(), Storage.getAlign()));
  for (Instruction *I : Table.SetUp)
    I->eraseFromParent();
  Storage.replaceAllUsesWith(
      ConstantExpr::getAddrSpaceCast(G, Storage.getType()));
  Storage.eraseFromParent();
}
