//===- DeviceCode.cpp - Device code as nvcc would have it -----------------===//

#include "Passes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace llvm;
using namespace gpuopt;

constexpr StringRef DeclaredConstant = "gpuopt.constant";

/// The numbers after the text of an annotation.
static SmallVector<std::string> argumentsOf(const ConstantStruct &Annotation) {
  constexpr unsigned ArgumentsField = 4;
  SmallVector<std::string> Numbers;
  if (auto *All = dyn_cast<GlobalVariable>(
          Annotation.getOperand(ArgumentsField)->stripPointerCasts()))
    for (unsigned Index = 0;
         auto *Number = dyn_cast_or_null<ConstantInt>(
             All->getInitializer()->getAggregateElement(Index));
         ++Index)
      Numbers.push_back(utostr(Number->getZExtValue()));
  return Numbers;
}

void gpuopt::applyAnnotations(Module &M) {
  const GlobalVariable *All = M.getNamedGlobal("llvm.global.annotations");
  if (!All)
    return;
  for (const Value *V : All->getInitializer()->operand_values()) {
    const auto &Annotation = *cast<ConstantStruct>(V);
    Value *Subject = Annotation.getOperand(0)->stripPointerCasts();
    StringRef Text;
    if (!getConstantStringInfo(Annotation.getOperand(1), Text))
      continue;
    if (auto *G = dyn_cast<GlobalVariable>(Subject);
        G && Text == DeclaredConstant)
      G->addAttribute(DeclaredConstant);
    auto *Kernel = dyn_cast<Function>(Subject);
    if (!Kernel)
      continue;
    SmallVector<std::string> Numbers = argumentsOf(Annotation);
    if (Text == "gpuopt.maxnreg") {
      Kernel->addFnAttr("nvvm.maxnreg", join(Numbers, ","));
    } else if (Text == "gpuopt.cluster_dims") {
      // Zeros leave the size to the launch.
      Numbers.resize(3, Numbers.empty() ? "0" : "1");
      Kernel->addFnAttr("nvvm.cluster_dim", join(Numbers, ","));
    }
  }
}

void gpuopt::joinRenamedStatics(Module &M) {
  SmallVector<GlobalVariable *> Stale;
  for (GlobalVariable &G : M.globals())
    if (auto [Name, Unit] = G.getName().rsplit("__static__"); !Unit.empty())
      if (GlobalVariable *Old = M.getNamedGlobal(Name)) {
        Old->replaceAllUsesWith(
            ConstantExpr::getPointerCast(&G, Old->getType()));
        Stale.push_back(Old);
      }
  for (GlobalVariable *Old : Stale)
    Old->eraseFromParent();
}

void gpuopt::defineVirtualTraps(Module &M) {
  for (StringRef Name : {"__cxa_pure_virtual", "__cxa_deleted_virtual"})
    if (Function *F = M.getFunction(Name); F && F->isDeclaration()) {
      F->setLinkage(GlobalValue::InternalLinkage);
      IRBuilder<> B(BasicBlock::Create(M.getContext(), "", F));
      B.CreateIntrinsic(Intrinsic::trap, {});
      B.CreateUnreachable();
    }
}

void gpuopt::checkBuiltinCalls(Module &M) {
  for (const Function &F : M)
    if (F.isDeclaration() && !F.use_empty() &&
        (F.getName().starts_with("__nv_") || F.getName().starts_with("__cxa_")))
      M.getContext().emitError("only nvcc has " + F.getName());
}

static bool holdsSharedAddress(const Value *V) {
  if (const auto *G = dyn_cast<GlobalValue>(V))
    return G->getAddressSpace() == NVPTXAS::ADDRESS_SPACE_SHARED;
  const auto *C = dyn_cast<Constant>(V);
  return C && any_of(C->operand_values(), holdsSharedAddress);
}

/// Gives each function that reads \p Table a copy of its own on the stack.
static void moveToStack(GlobalVariable &Table) {
  convertUsersOfConstantsToInstructions(&Table);
  DenseMap<Function *, Value *> Copies;
  for (Use &U : make_early_inc_range(Table.uses())) {
    auto *Reader = dyn_cast<Instruction>(U.getUser());
    if (!Reader)
      continue;
    Value *&Copy = Copies[Reader->getFunction()];
    if (!Copy) {
      IRBuilder<> B(&Reader->getFunction()->front().front());
      AllocaInst *Storage = B.CreateAlloca(Table.getValueType());
      Storage->setAlignment(
          std::max(Storage->getAlign(), Table.getAlign().valueOrOne()));
      B.CreateStore(Table.getInitializer(), Storage);
      Copy = Storage;
    }
    U = Copy;
  }
  if (Table.use_empty())
    Table.eraseFromParent();
}

void gpuopt::avoidSharedAddressTables(Module &M) {
  for (GlobalVariable &G : make_early_inc_range(M.globals()))
    if (G.isConstant() && G.hasLocalLinkage() && G.getAddressSpace() == 0 &&
        holdsSharedAddress(G.getInitializer()))
      moveToStack(G);
  // LLVM would make such a table of a switch.
  for (Function &F : M)
    if (any_of(instructions(F), [](const Instruction &I) {
          return isa<PHINode>(I) &&
                 any_of(I.operand_values(), holdsSharedAddress);
        }))
      F.addFnAttr("no-jump-tables", "true");
}

void gpuopt::internalizeFunctions(Module &M) {
  for (Function &F : M)
    if (!F.isDeclarationForLinker() &&
        F.getCallingConv() != CallingConv::PTX_Kernel) {
      F.setComdat(nullptr);
      F.setLinkage(GlobalValue::InternalLinkage);
    }
}

void gpuopt::moveImpliedConstants(Module &M) {
  for (GlobalVariable &G : make_early_inc_range(M.globals())) {
    if (G.getAddressSpace() != NVPTXAS::ADDRESS_SPACE_CONST ||
        G.isDeclaration() || G.hasAttribute(DeclaredConstant) ||
        !all_of(G.users(), IsaPred<AddrSpaceCastOperator>))
      continue;
    auto *Moved = new GlobalVariable(
        M, G.getValueType(), G.isConstant(), G.getLinkage(), G.getInitializer(),
        "", &G, G.getThreadLocalMode(), NVPTXAS::ADDRESS_SPACE_GLOBAL);
    Moved->copyAttributesFrom(&G);
    Moved->copyMetadata(&G, 0);
    Moved->takeName(&G);
    for (User *Cast : to_vector(G.users()))
      Cast->replaceAllUsesWith(
          ConstantExpr::getAddrSpaceCast(Moved, Cast->getType()));
    G.replaceAllUsesWith(PoisonValue::get(G.getType()));
    G.eraseFromParent();
  }
}
