//===- Publish.cpp - The symbols beside a kernel --------------------------===//

#include "gpuopt/Launch/Publish.h"
#include "gpuopt/Target/Architecture.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/StructuralHash.h"

using namespace llvm;
using namespace gpuopt;

/// As "(float*, int)"; empty unless \p Symbol is a function's mangled name.
static std::string parametersOf(const std::string &Symbol) {
  ItaniumPartialDemangler Demangler;
  if (Demangler.partialDemangle(Symbol.c_str()) || !Demangler.isFunction())
    return "";
  char *Text = Demangler.getFunctionParameters(nullptr, nullptr);
  std::string Parameters = Text;
  std::free(Text);
  return Parameters;
}

/// Names an overload of \p Kernel with one more parameter, of the type \p Tag.
/// Profilers then file it under the kernel's name.
static std::string overloadName(StringRef Kernel, const std::string &Tag) {
  std::string Type = utostr(Tag.size()) + Tag;
  StringRef Stem = Kernel;
  if (parametersOf(Kernel.str()) == "()")
    Stem.consume_back("v");
  std::string Name = Stem.str() + Type;
  // ncu does not demangle a static kernel's symbol, so that is its name there.
  if (!Kernel.starts_with("_ZL") &&
      StringRef(parametersOf(Name)).ends_with(Tag + ")"))
    return Name;
  return "_Z" + utostr(Kernel.size()) + Kernel.str() + Type;
}

static void exposeLike(Function &F, const Function &Kernel) {
  F.setLinkage(Kernel.isWeakForLinker() ? GlobalValue::WeakODRLinkage
                                        : GlobalValue::ExternalLinkage);
  F.setDSOLocal(Kernel.isDSOLocal());
  F.setVisibility(Kernel.getVisibility());
}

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
  Variant.setName(overloadName(
      Kernel.getName(),
      "__gpuopt_" + Name + "_" + utohexstr(Lo_32(Build), /*LowerCase=*/true)));
  exposeLike(Variant, Kernel);
}

void gpuopt::publishEmptyKernel(StringRef Name, Function &Kernel) {
  IRBuilder<> B(Kernel.getContext());
  Function *Empty =
      Function::Create(FunctionType::get(B.getVoidTy(), /*isVarArg=*/false),
                       GlobalValue::ExternalLinkage, Kernel.getAddressSpace(),
                       Name, Kernel.getParent());
  Empty->setCallingConv(CallingConv::PTX_Kernel);
  // So that a second run of the plugin passes over it.
  Empty->addFnAttr(Attribute::OptimizeNone);
  Empty->addFnAttr(Attribute::NoInline);
  for (StringRef Kind : {"target-cpu", "target-features"})
    if (Kernel.hasFnAttribute(Kind))
      Empty->addFnAttr(Kernel.getFnAttribute(Kind));
  exposeLike(*Empty, Kernel);
  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "", Empty));
  B.CreateRetVoid();
}
