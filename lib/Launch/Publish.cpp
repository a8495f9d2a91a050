//===- Publish.cpp - Give a variant its symbol ----------------------------===//

#include "gpuopt/Launch/Publish.h"
#include "gpuopt/Launch/Descriptor.h"
#include "gpuopt/Target/Architecture.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/StructuralHash.h"

using namespace llvm;
using namespace gpuopt;

void gpuopt::publishVariant(Function &Variant, const Function &Source,
                            const Function &Kernel, const VariantPlan &Plan) {
  std::string Name = Plan.name();
  std::replace_if(Name.begin(), Name.end(), std::not_fn(isAlnum), '_');
  // The device linker must not pair a descriptor with a variant of another
  // build of its template.
  stable_hash Build = stable_hash_combine(
      StructuralHash(Source, /*DetailedHash=*/true),
      StructuralHash(Variant, /*DetailedHash=*/true),
      Variant.getFnAttributeAsParsedInteger(RegisterCapAttribute));
  Variant.setName(Kernel.getName() + descriptor::Suffix + "_" + Name + "_" +
                  utohexstr(Lo_32(Build), /*LowerCase=*/true));
  Variant.setLinkage(Kernel.isWeakForLinker() ? GlobalValue::WeakODRLinkage
                                              : GlobalValue::ExternalLinkage);
  Variant.setDSOLocal(Kernel.isDSOLocal());
  Variant.setVisibility(Kernel.getVisibility());
}
