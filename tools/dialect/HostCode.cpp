//===- HostCode.cpp - Host code that links with nvcc's --------------------===//

#include "Passes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstrTypes.h"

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

void gpuopt::nameStubsAsNvcc(Module &M, bool StaticTemplates) {
  for (Function &Stub : M) {
    std::string Kernel = kernelOf(Stub.getName());
    if (Kernel.empty())
      continue;
    // A host function with the same signature; nvcc would have rejected that.
    if (M.getNamedValue(Kernel))
      continue;
    Stub.setName(Kernel);
    if (StaticTemplates && Stub.hasLinkOnceLinkage()) {
      Stub.setComdat(nullptr);
      Stub.setLinkage(GlobalValue::InternalLinkage);
    } else if (Stub.hasComdat()) {
      Stub.setComdat(M.getOrInsertComdat(Kernel));
    }
  }
}

void gpuopt::checkOpenMPCalls(Module &M) {
  // As MaxCaptures in gpuopt_openmp.h, after three fixed arguments.
  constexpr unsigned MaxArguments = 3 + 64;
  for (const Function &F : M)
    if (F.getName().starts_with("__kmpc_") &&
        any_of(F.users(), [&](const User *U) {
          const auto *Call = dyn_cast<CallBase>(U);
          return Call && (F.isDeclaration() || Call->arg_size() > MaxArguments);
        }))
      M.getContext().emitError("an OpenMP construct needs " + F.getName() +
                               ", which GCC's runtime does not have");
}
