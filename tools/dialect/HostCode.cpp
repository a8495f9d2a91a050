//===- HostCode.cpp - Host code that links with nvcc's --------------------===//

#include "Passes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace gpuopt;

constexpr StringRef StubPrefix = "__device_stub__";

/// The symbol of the kernel that \p Stub launches; empty if it is no stub.
static std::string kernelOf(StringRef Stub) {
  if (Stub.consume_front(StubPrefix))
    return Stub.str();
  // The demangler tells where the length of the function's own name begins.
  std::string Mangled = Stub.str();
  ItaniumPartialDemangler Parsed;
  if (!Stub.contains(StubPrefix) || Parsed.partialDemangle(Mangled.c_str()) ||
      !Parsed.isFunction())
    return "";
  std::unique_ptr<char, decltype(&std::free)> Base(
      Parsed.getFunctionBaseName(nullptr, nullptr), std::free);
  StringRef Name = Base.get();
  auto [Before, After] = Stub.split(utostr(Name.size()) + Name.str());
  if (!Name.consume_front(StubPrefix))
    return "";
  return (Before + Twine(Name.size()) + Name + After).str();
}

void gpuopt::nameStubsAsNvcc(Module &M, bool StaticTemplates, bool Hidden) {
  for (Function &Stub : M) {
    std::string Kernel = kernelOf(Stub.getName());
    if (Kernel.empty())
      continue;
    // A host function with the same signature; nvcc would have rejected that.
    if (M.getNamedValue(Kernel))
      continue;
    Stub.setName(Kernel);
    // Not hidden, because a source may have asked for the default.
    if (Hidden && !Stub.isDeclaration() && !Stub.hasLocalLinkage() &&
        Stub.hasDefaultVisibility())
      Stub.setVisibility(GlobalValue::ProtectedVisibility);
    if (StaticTemplates && Stub.hasLinkOnceLinkage()) {
      Stub.setComdat(nullptr);
      Stub.setLinkage(GlobalValue::InternalLinkage);
    } else if (Stub.hasComdat()) {
      Stub.setComdat(M.getOrInsertComdat(Kernel));
    }
  }
}

void gpuopt::renameModule(Module &M, StringRef ID) {
  auto Holder = find_if(M.globals(), [](const GlobalVariable &G) {
    return G.getSection() == "__nv_module_id";
  });
  StringRef Text;
  if (Holder == M.global_end() || !getConstantStringInfo(&*Holder, Text))
    return;
  std::string Old = Text.str(), New = ("__nv_" + ID).str();
  Holder->replaceInitializer(ConstantDataArray::getString(M.getContext(), New));
  for (GlobalValue &G : M.global_values())
    if (StringRef Name = G.getName(); Name.consume_back(Old))
      G.setName(Name.str() + New);
}
