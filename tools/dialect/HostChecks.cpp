//===- HostChecks.cpp - Host code that only nvcc gets right ---------------===//
//
// Each error here sends the file to nvcc.
//
//===----------------------------------------------------------------------===//

#include "Passes.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace gpuopt;

static void report(Module &M, StringRef Symbol, const Twine &Problem) {
  M.getContext().emitError(demangle(Symbol) + Problem);
}

void gpuopt::checkKernelsExist(Module &M, ArrayRef<std::string> PTXFiles) {
  const Function *Register = M.getFunction("__cudaRegisterFunction");
  if (!Register || PTXFiles.empty())
    return;
  StringSet<> Entries;
  for (const std::string &Path : PTXFiles) {
    auto File = MemoryBuffer::getFile(Path);
    if (!File)
      return M.getContext().emitError("cannot read " + Path);
    for (StringRef Rest = (*File)->getBuffer();
         !(Rest = Rest.split(".entry ").second).empty();)
      Entries.insert(Rest.split('(').first);
  }
  constexpr unsigned NameArgument = 2;
  for (const User *U : Register->users())
    if (StringRef Name;
        getConstantStringInfo(U->getOperand(NameArgument), Name) &&
        !Entries.contains(Name))
      report(M, Name, " has another name in device code, or is missing there");
}

/// Whether \p U does more with an address than name a symbol to the runtime.
static bool mayRead(const User *U) {
  if (isa<GlobalVariable>(U))
    return U->getName() != "llvm.global.annotations" &&
           !U->getName().ends_with(".used");
  if (isa<Constant>(U))
    return any_of(U->users(), mayRead);
  const auto *Call = dyn_cast<CallBase>(U);
  return !Call || !Call->getCalledOperand()->getName().contains("cuda");
}

void gpuopt::checkDeviceConstantsUnread(Module &M) {
  const Function *Register = M.getFunction("__cudaRegisterVar");
  if (!Register)
    return;
  for (const User *U : Register->users())
    if (const auto &G = *cast<GlobalVariable>(U->getOperand(1));
        G.isConstant() && any_of(G.users(), mayRead))
      report(M, G.getName(), " is a device constant that host code reads");
}

void gpuopt::checkSymbolsMatchGCC(Module &M) {
  // A qualified name in an expression, as in enable_if<is_same<T, U>::value>.
  static const Regex DependentName("X(nt|aa|oo)*sr[0-9]");
  for (const Function &F : M)
    if (!F.isDiscardableIfUnused() && !(F.isDeclaration() && F.use_empty()) &&
        F.getName().starts_with("_Z") && DependentName.match(F.getName()))
      report(M, F.getName(), " has another symbol with GCC");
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
