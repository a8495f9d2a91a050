//===- AssumeApart.cpp - Trust the host's proof ---------------------------===//

#include "gpuopt/Transforms/AssumeApart.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/MDBuilder.h"

using namespace llvm;
using namespace gpuopt;

void gpuopt::assumeApart(const Footprint &Touched) {
  if (Touched.Regions.empty())
    return;
  LLVMContext &Context = Touched.Regions.front().Accesses.front()->getContext();
  MDBuilder MDB(Context);
  MDNode *Domain = MDB.createAnonymousAliasScopeDomain("gpuopt.arguments");
  SmallVector<Metadata *> Scopes(Touched.Regions.size());
  for (Metadata *&Scope : Scopes)
    Scope = MDB.createAnonymousAliasScope(Domain);

  for (auto [R, Own] : zip_equal(Touched.Regions, Scopes)) {
    SmallVector<Metadata *> Others = Scopes;
    erase(Others, Own);
    for (Instruction *I : R.Accesses) {
      auto Add = [&](unsigned Kind, ArrayRef<Metadata *> More) {
        I->setMetadata(Kind, MDNode::concatenate(I->getMetadata(Kind),
                                                 MDNode::get(Context, More)));
      };
      Add(LLVMContext::MD_alias_scope, Own);
      Add(LLVMContext::MD_noalias, Others);
      // A volatile or atomic load counts as a write.
      if (!R.Written && !Touched.WritesElsewhere &&
          cast<LoadInst>(I)->isSimple())
        I->setMetadata(LLVMContext::MD_invariant_load,
                       MDNode::get(Context, {}));
    }
  }
}
