//===- Registration.cpp - Hook gpuopt into a pass builder -----------------===//

#include "gpuopt/Pipeline/Registration.h"
#include "gpuopt/Analysis/Printers.h"
#include "gpuopt/Pipeline/HostCompiler.h"
#include "gpuopt/Pipeline/Optimizer.h"
#include "gpuopt/Pipeline/Options.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace gpuopt;

/// Whether \p M is as a front end wrote it, with its variables on the stack.
static bool isUnoptimized(const Module &M) {
  return any_of(M, [](const Function &F) {
    return !F.isDeclaration() && !F.hasOptNone() &&
           any_of(F.getEntryBlock(), [](const Instruction &I) {
             const auto *Variable = dyn_cast<AllocaInst>(&I);
             return Variable && isAllocaPromotable(Variable);
           });
  });
}

namespace {
/// What `opt -passes=gpuopt` runs. A front end's output goes through -O3 with
/// gpuopt in its usual place; optimised IR goes through gpuopt alone, because a
/// second round of reassociation could change which products fuse.
struct StandalonePass : PassInfoMixin<StandalonePass> {
  StandalonePass(ModulePassManager Default, const Probe &Compiler)
      : Default(std::move(Default)), Compiler(Compiler) {}

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &MAM) {
    if (M.getTargetTriple().getArch() != Triple::nvptx64)
      return PreservedAnalyses::all();
    return isUnoptimized(M)
               ? Default.run(M, MAM)
               : OptimizerPass(Compiler, /*HostChooses=*/false).run(M, MAM);
  }

  ModulePassManager Default;
  Probe Compiler;
};

struct PrinterPass : PassInfoMixin<PrinterPass> {
  using Printer = void (*)(Function &, FunctionAnalysisManager &,
                           raw_ostream &);

  explicit PrinterPass(Printer Print) : Print(Print) {}

  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM) {
    canonicalizeLoops(F, FAM);
    Print(F, FAM, errs());
    return PreservedAnalyses::none();
  }

  Printer Print;
};
} // namespace

static bool parseFunctionPass(StringRef Name, FunctionPassManager &FPM,
                              const PassBuilder &PB) {
  static constexpr std::pair<StringRef, PrinterPass::Printer> Printers[] = {
      {"print<gpuopt-dependences>", printDependences},
      {"print<gpuopt-footprint>", printFootprint},
      {"print<gpuopt-registers>", printRegisterPressure}};
  for (auto [PrinterName, Print] : Printers)
    if (Name == PrinterName) {
      FPM.addPass(PrinterPass(Print));
      return true;
    }
  if (Name.consume_front("gpuopt-"))
    for (const Stage &S : allStages())
      if (Name == S.Name) {
        FPM.addPass(StagePass(probeLike(PB), S));
        return true;
      }
  return false;
}

void gpuopt::registerPasses(PassBuilder &PB) {
  auto IsOn = [](OptimizationLevel Level) {
    return Level == OptimizationLevel::O2 || Level == OptimizationLevel::O3;
  };
  // Cleared while `-passes=gpuopt` builds its pipeline: no host code goes with
  // that.
  auto HostChooses = std::make_shared<bool>(true);
  // Here calls are inlined and loops simplified, but not yet unrolled.
  PB.registerOptimizerEarlyEPCallback([=, &PB](ModulePassManager &MPM,
                                               OptimizationLevel Level,
                                               ThinOrFullLTOPhase Phase) {
    if (!IsOn(Level))
      return MPM.addPass(IdlePass());
    Probe Compiler = probeLike(PB);
    Compiler.PendingLevel = Level;
    Compiler.LinkTime = Phase == ThinOrFullLTOPhase::FullLTOPreLink ||
                        Phase == ThinOrFullLTOPhase::ThinLTOPreLink;
    MPM.addPass(OptimizerPass(Compiler, *HostChooses));
  });
  // Last, because the runtime is already optimised.
  PB.registerOptimizerLastEPCallback(
      [=](ModulePassManager &MPM, OptimizationLevel Level, ThinOrFullLTOPhase) {
        if (IsOn(Level))
          MPM.addPass(createModuleToFunctionPassAdaptor(LatePass()));
        if (IsOn(Level) || rewritesHostAtAnyLevel())
          MPM.addPass(HostPass());
      });
  PB.registerPipelineParsingCallback(
      [&PB, HostChooses](StringRef Name, ModulePassManager &MPM,
                         ArrayRef<PassBuilder::PipelineElement>) {
        if (Name == "gpuopt") {
          SaveAndRestore Alone(*HostChooses, false);
          MPM.addPass(StandalonePass(
              PB.buildPerModuleDefaultPipeline(OptimizationLevel::O3),
              probeLike(PB)));
          return true;
        }
        for (const Repair &R : allRepairs())
          if (Name == ("gpuopt-" + R.Name).str()) {
            MPM.addPass(RepairPass(probeLike(PB), R));
            return true;
          }
        FunctionPassManager FPM;
        if (!parseFunctionPass(Name, FPM, PB))
          return false;
        MPM.addPass(createModuleToFunctionPassAdaptor(std::move(FPM)));
        return true;
      });
  PB.registerPipelineParsingCallback(
      [&PB](StringRef Name, FunctionPassManager &FPM,
            ArrayRef<PassBuilder::PipelineElement>) {
        return parseFunctionPass(Name, FPM, PB);
      });
}
