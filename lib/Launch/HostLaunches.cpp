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
/// A function of the CUDA runtime, and that of ours which handles its calls.
struct Interception {
  StringRef Original;
  unsigned KernelOperand;
  StringRef Handler;
  /// Whether to leave a call alone if its kernel is only a pointer, which would
  /// have to be looked up every time.
  bool NeedsName = false;
};

struct Site {
  CallBase *Call;
  const Interception *Kind;
};
} // namespace

/// This one goes ahead of a call. The others replace it: they take the same
/// arguments, then the kernel's slot and the original function.
constexpr StringRef Preload = "gpuoptPreload";

constexpr Interception Interceptions[] = {
    {"cudaLaunchKernel", 0, "gpuoptLaunch", /*NeedsName=*/true},
    {"cudaLaunchKernel_ptsz", 0, "gpuoptLaunchPerThread", /*NeedsName=*/true},
    {"cudaFuncSetCacheConfig", 0, "gpuoptSetCacheConfig"},
    // These load a kernel, after which it is too late to load its variants.
    {"cudaFuncGetAttributes", 1, Preload},
    {"cudaFuncGetParamInfo", 0, Preload},
    {"cudaFuncSetAttribute", 0, Preload},
    {"cudaFuncSetSharedMemConfig", 0, Preload},
    {"cudaGetFuncBySymbol", 1, Preload},
    {"cudaOccupancyAvailableDynamicSMemPerBlock", 1, Preload},
    {"cudaOccupancyMaxActiveBlocksPerMultiprocessor", 1, Preload},
    {"cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags", 1, Preload},
    {"cudaOccupancyMaxActiveClusters", 1, Preload},
    {"cudaOccupancyMaxPotentialClusterSize", 1, Preload}};

static SmallVector<Site> findSites(Module &M) {
  SmallVector<Site> Sites;
  for (const Interception &I : Interceptions)
    if (Function *Original = M.getFunction(I.Original);
        Original && Original->isDeclaration())
      for (Use &U : Original->uses())
        if (auto *Call = dyn_cast<CallBase>(U.getUser());
            Call && Call->isCallee(&U) && Call->arg_size() > I.KernelOperand &&
            (!I.NeedsName ||
             isa<Function>(Call->getArgOperand(I.KernelOperand))) &&
            !Call->isMustTailCall())
          Sites.push_back({Call, &I});
  return Sites;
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

/// A program may declare a function of CUDA's name with other types.
static bool takes(const Function &Handler, ArrayRef<Value *> Arguments) {
  return equal(Handler.getFunctionType()->params(),
               map_range(Arguments, std::mem_fn(&Value::getType)));
}

static void precede(CallBase &Call, Function &Handler, Value *Kernel,
                    Value *Slot) {
  Value *Arguments[] = {Kernel, Call.getArgOperand(0), Slot};
  if (takes(Handler, Arguments))
    IRBuilder<>(&Call).CreateCall(&Handler, Arguments);
}

static void redirect(CallBase &Call, Function &Replacement, Value *Slot) {
  SmallVector<Value *> Arguments(Call.args());
  Arguments.append({Slot, Call.getCalledOperand()});
  if (!takes(Replacement, Arguments))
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
  SmallVector<Site> Sites = findSites(M);
  if (Sites.empty() ||
      any_of(
          Interceptions,
          [&](const Interception &I) { return M.getNamedValue(I.Handler); }) ||
      !linkRuntime(M, *Sites.front().Call->getFunction()))
    return false;

  M.getOrInsertNamedMetadata(Done);

  // Without this reference to it, the profiler is dropped as dead code.
  GlobalVariable &Hook = *M.getNamedGlobal("GpuoptProfiler");
  Hook.setLinkage(GlobalValue::InternalLinkage);
  if (!Profiling)
    Hook.setInitializer(Constant::getNullValue(Hook.getValueType()));

  for (const Interception &I : Interceptions)
    M.getFunction(I.Handler)->setLinkage(GlobalValue::InternalLinkage);

  DenseMap<Value *, Value *> Slots;
  auto *Null = ConstantPointerNull::get(PointerType::getUnqual(M.getContext()));
  for (auto [Call, Kind] : Sites) {
    Value *Kernel = Call->getArgOperand(Kind->KernelOperand);
    Value *&Slot = Slots.try_emplace(Kernel, Null).first->second;
    if (Slot == Null && isa<Function>(Kernel))
      Slot =
          new GlobalVariable(M, Null->getType(), /*isConstant=*/false,
                             GlobalValue::InternalLinkage, Null, "gpuopt.slot");
    Function &Handler = *M.getFunction(Kind->Handler);
    if (Kind->Handler == Preload)
      precede(*Call, Handler, Kernel, Slot);
    else
      redirect(*Call, Handler, Slot);
  }
  return true;
}
