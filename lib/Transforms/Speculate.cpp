//===- Speculate.cpp - A guarded, alias-free copy of a nest ---------------===//

#include "gpuopt/Transforms/Speculate.h"
#include "gpuopt/Analysis/LoopTags.h"
#include "gpuopt/Transforms/Version.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScopedNoAliasAA.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"

using namespace llvm;
using namespace gpuopt;

constexpr StringRef DomainName = "gpuopt";

static void addScopes(const Promotion &P, ValueToValueMapTy &Copies,
                      IRBuilderBase &Builder) {
  LLVMContext &Context = Builder.getContext();
  MDBuilder MDB(Context);
  MDNode *Domain = MDB.createAnonymousAliasScopeDomain(DomainName);
  auto Annotate = [&](const AccessGroup &G, unsigned Kind, MDNode *Scopes) {
    for (const Access *A : G.Members) {
      auto *Copy = cast<Instruction>(Copies[A->Inst]);
      Copy->setMetadata(Kind,
                        MDNode::concatenate(Copy->getMetadata(Kind), Scopes));
    }
  };
  DenseMap<const AccessGroup *, MDNode *> ScopeOf;
  for (auto [Cell, Other] : P.Apart) {
    MDNode *&Scope = ScopeOf[Cell];
    if (!Scope) {
      Scope = MDNode::get(Context, MDB.createAnonymousAliasScope(Domain));
      Builder.CreateNoAliasScopeDeclaration(Scope);
      Annotate(*Cell, LLVMContext::MD_alias_scope, Scope);
    }
    Annotate(*Other, LLVMContext::MD_noalias, Scope);
  }
}

void gpuopt::speculate(const Promotion &P) {
  ValueToValueMapTy Copies;
  IRBuilder<> Builder(
      versionNest(*P.Accesses, P.Checks, Copies)->getTerminator());
  addScopes(P, Copies, Builder);
  addTag(*cast<Instruction>(
             Copies[P.Accesses->nest().getLoopLatch()->getTerminator()]),
         LoopTag::Fast);
}

static bool isSpeculated(const Metadata *Scope) {
  const MDNode *Domain = AliasScopeNode(cast<MDNode>(Scope)).getDomain();
  const auto *Name = Domain && Domain->getNumOperands() > 1
                         ? dyn_cast<MDString>(Domain->getOperand(1))
                         : nullptr;
  return Name && Name->getString() == DomainName;
}

void gpuopt::dropSpeculatedScopes(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (auto *Declaration = dyn_cast<NoAliasScopeDeclInst>(&I)) {
      if (isSpeculated(Declaration->getScopeList()->getOperand(0)))
        I.eraseFromParent();
      continue;
    }
    for (unsigned Kind : {LLVMContext::MD_alias_scope, LLVMContext::MD_noalias})
      if (MDNode *Scopes = I.getMetadata(Kind)) {
        SmallVector<Metadata *> Kept(Scopes->operands());
        erase_if(Kept, isSpeculated);
        I.setMetadata(Kind, Kept.empty() ? nullptr
                                         : MDNode::get(F.getContext(), Kept));
      }
  }
}
