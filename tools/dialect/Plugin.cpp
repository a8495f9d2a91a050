//===- Plugin.cpp - The plugin for nvcc's dialect -------------------------===//
//
// The launcher loads this with libgpuopt.so and without, so that the build
// which is the reference for results differs only in the optimisations.
//
//===----------------------------------------------------------------------===//

#include "Passes.h"
#include "gpuopt/Compat.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace gpuopt;

static cl::opt<bool> StaticTemplateStubs(
    "nvcc-static-template-stubs",
    cl::desc("Give each object its own instances of a kernel template"));

static cl::opt<bool>
    HiddenKernels("nvcc-hidden-kernels",
                  cl::desc("Bind kernels within their shared library"));

static cl::opt<bool> WholeProgram("nvcc-whole-program",
                                  cl::desc("No device link follows"));

static cl::opt<std::string> ModuleID("nvcc-module-id",
                                     cl::desc("Unique within a device link"));

static cl::list<std::string>
    DeviceCode("nvcc-device-code", cl::desc("PTX that the host code launches"));

static cl::opt<bool> ReciprocalDivision(
    "nvcc-reciprocal-division",
    cl::desc("Divide floats by multiplying with an approximate reciprocal"));

static cl::opt<bool>
    ApproximateDivision("nvcc-approximate-division",
                        cl::desc("Divide floats to within two last places"));

namespace {
struct DialectPass : PassInfoMixin<DialectPass> {
  explicit DialectPass(void (*Body)(Module &)) : Body(Body) {}

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    Body(M);
    return PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }

  void (*Body)(Module &);
};
} // namespace

static void afterFrontEnd(Module &M) {
  if (M.getTargetTriple().isNVPTX()) {
    applyAnnotations(M);
    joinRenamedStatics(M);
    moveImpliedConstants(M);
    defineVirtualTraps(M);
    convertAsHardware(M);
    if (WholeProgram)
      internalizeFunctions(M);
    return;
  }
  nameStubsAsNvcc(M, StaticTemplateStubs, HiddenKernels);
  renameModule(M, ModuleID);
  checkKernelsExist(M, DeviceCode);
  checkDeviceConstantsUnread(M);
  checkSymbolsMatchGCC(M);
  checkOpenMPCalls(M);
}

static void afterInlining(Module &M) {
  if (!M.getTargetTriple().isNVPTX())
    return;
  checkBuiltinCalls(M);
  avoidSharedAddressTables(M);
  if (ReciprocalDivision)
    divideByReciprocals(M);
  if (ApproximateDivision)
    divideApproximately(M);
}

static void registerPasses(PassBuilder &PB) {
  PB.registerPipelineStartEPCallback(
      [](ModulePassManager &MPM, OptimizationLevel) {
        MPM.addPass(DialectPass(afterFrontEnd));
      });
  PB.registerOptimizerEarlyEPCallback(
      [](ModulePassManager &MPM, OptimizationLevel, ThinOrFullLTOPhase) {
        MPM.addPass(DialectPass(afterInlining));
      });
}

extern "C" LLVM_ATTRIBUTE_WEAK PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "gpuopt-nvcc", LLVM_VERSION_STRING,
          registerPasses};
}
