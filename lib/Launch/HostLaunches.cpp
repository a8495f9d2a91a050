//===- HostLaunches.cpp - Send launches through the runtime ---------------===//

#include "gpuopt/Launch/HostLaunches.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Transforms/IPO/Internalize.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace gpuopt;

// The build compiles lib/Runtime to this file.
asm(".pushsection .rodata\n"
    ".balign 4\n"
    "GpuoptRuntimeBegin: .incbin \"" GPUOPT_RUNTIME_BITCODE "\"\n"
    "GpuoptRuntimeEnd:\n"
    ".popsection");
extern "C" [[gnu::visibility("hidden")]] const char GpuoptRuntimeBegin[],
    GpuoptRuntimeEnd[];

namespace {
/// The replacement takes the same arguments, then the kernel's slot and the
/// original function.
struct Redirection {
  StringRef Original;
  unsigned KernelOperand;
  StringRef Replacement;
};
} // namespace

constexpr Redirection Redirections[] = {
    {"cudaLaunchKernel", 0, "gpuoptLaunch"},
    {"cudaLaunchKernel_ptsz", 0, "gpuoptLaunchPerThread"},
    // Programs call these to load a kernel before another one waits for it.
    {"cudaFuncGetAttributes", 1, "gpuoptGetAttributes"},
    {"cudaFuncSetAttribute", 0, "gpuoptSetAttribute"}};

static Function *kernelOf(const CallBase &Call, const Redirection &R) {
  return dyn_cast<Function>(Call.getArgOperand(R.KernelOperand));
}

/// A kernel that is only a pointer could be unloaded, and another take its
/// address.
static SmallVector<CallBase *> findCalls(Module &M, const Redirection &R) {
  SmallVector<CallBase *> Calls;
  if (Function *Original = M.getFunction(R.Original);
      Original && Original->isDeclaration())
    for (User *U : Original->users())
      if (auto *Call = dyn_cast<CallBase>(U);
          Call && Call->getCalledFunction() == Original &&
          Call->arg_size() > R.KernelOperand && kernelOf(*Call, R) &&
          !Call->isMustTailCall())
        Calls.push_back(Call);
  return Calls;
}

static bool linkRuntime(Module &M, Function &User) {
  StringRef Bytes(GpuoptRuntimeBegin, GpuoptRuntimeEnd - GpuoptRuntimeBegin);
  std::unique_ptr<Module> Runtime =
      cantFail(parseBitcodeFile({Bytes, "gpuopt-runtime"}, M.getContext()));
  const Triple &Own = Runtime->getTargetTriple(), &Target = M.getTargetTriple();
  if (Own.getArch() != Target.getArch() || Own.getOS() != Target.getOS() ||
      Runtime->getDataLayout() != M.getDataLayout()) {
    OptimizationRemarkEmitter(&User).emit(
        OptimizationRemarkMissed("gpuopt", "OtherHost", &User)
        << "launches left as they were: the plugin's runtime is built for "
        << Own.str());
    return false;
  }
  Runtime->setTargetTriple(Target);
  for (NamedMDNode &Node : make_early_inc_range(Runtime->named_metadata()))
    Node.eraseFromParent();
  // Each object has a copy of its own, so that those of different releases can
  // be linked.
  internalizeModule(*Runtime, [](const GlobalValue &G) {
    return G.getName().starts_with_insensitive("gpuopt");
  });
  return !Linker::linkModules(M, std::move(Runtime));
}

static void redirect(CallBase &Call, Function &Replacement,
                     GlobalVariable &Slot) {
  SmallVector<Value *> Arguments(Call.args());
  Arguments.append({&Slot, Call.getCalledOperand()});
  if (!equal(Replacement.getFunctionType()->params(),
             map_range(Arguments, std::mem_fn(&Value::getType))))
    return;
  CallBase *New = nullptr;
  if (auto *Invoke = dyn_cast<InvokeInst>(&Call))
    New = InvokeInst::Create(&Replacement, Invoke->getNormalDest(),
                             Invoke->getUnwindDest(), Arguments);
  else
    New = CallInst::Create(&Replacement, Arguments);
  New->setAttributes(Call.getAttributes());
  ReplaceInstWithInst(&Call, New);
}

bool gpuopt::rewriteLaunches(Module &M, bool Profiling) {
  // ThinLTO's second run may meet the runtime inlined, with its own call of the
  // original function.
  constexpr StringRef Done = "gpuopt.launches";
  if (M.getNamedMetadata(Done))
    return false;
  const auto *Used = find_if(Redirections, [&](const Redirection &R) {
    return !findCalls(M, R).empty();
  });
  if (Used == std::end(Redirections) ||
      any_of(Redirections,
             [&](const Redirection &R) {
               return M.getNamedValue(R.Replacement);
             }) ||
      !linkRuntime(M, *findCalls(M, *Used).front()->getFunction()))
    return false;

  M.getOrInsertNamedMetadata(Done);

  // Without this reference to it, the profiler is dropped as dead code.
  GlobalVariable &Hook = *M.getNamedGlobal("GpuoptProfiler");
  Hook.setLinkage(GlobalValue::InternalLinkage);
  if (!Profiling)
    Hook.setInitializer(Constant::getNullValue(Hook.getValueType()));

  DenseMap<Function *, GlobalVariable *> Slots;
  auto *Null = ConstantPointerNull::get(PointerType::getUnqual(M.getContext()));
  for (const Redirection &R : Redirections) {
    Function &Replacement = *M.getFunction(R.Replacement);
    Replacement.setLinkage(GlobalValue::InternalLinkage);
    for (CallBase *Call : findCalls(M, R)) {
      GlobalVariable *&Slot = Slots[kernelOf(*Call, R)];
      if (!Slot)
        Slot = new GlobalVariable(M, Null->getType(), /*isConstant=*/false,
                                  GlobalValue::InternalLinkage, Null,
                                  "gpuopt.slot");
      redirect(*Call, Replacement, *Slot);
    }
  }
  return true;
}
