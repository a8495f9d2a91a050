//===- Probe.cpp - Compile one kernel on the side -------------------------===//

#include "gpuopt/Target/Probe.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/PassInfo.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace gpuopt;

StringRef gpuopt::architectureName(const Function &F) {
  return F.getFnAttribute("target-cpu").getValueAsString();
}

/// Copies \p Kernel and the globals that it reaches into a module of their own.
static std::unique_ptr<Module> extractKernel(const Function &Kernel) {
  SetVector<const Constant *> Reached;
  auto ReachOperands = [&](const User &U) {
    for (const Value *Op : U.operands())
      if (const auto *C = dyn_cast_or_null<Constant>(Op))
        Reached.insert(C);
  };
  Reached.insert(&Kernel);
  for (unsigned I = 0; I != Reached.size(); ++I) {
    ReachOperands(*Reached[I]);
    if (const auto *F = dyn_cast<Function>(Reached[I]))
      for_each(instructions(F), ReachOperands);
  }

  ValueToValueMapTy Map;
  std::unique_ptr<Module> M =
      CloneModule(*Kernel.getParent(), Map,
                  [&](const GlobalValue *G) { return Reached.contains(G); });
  for (const GlobalValue &G : Kernel.getParent()->global_values())
    if (auto *Copy = cast<GlobalValue>(Map[&G]); !Reached.contains(&G)) {
      Copy->removeDeadConstantUsers();
      if (Copy->use_empty())
        Copy->eraseFromParent();
    }
  // Nothing in the new module refers to the kernel, but it must be emitted.
  cast<Function>(Map[&Kernel])->setLinkage(GlobalValue::ExternalLinkage);
  StripDebugInfo(*M);
  return M;
}

bool gpuopt::isProvidedByDriver(const GlobalValue &G) {
  return G.isDeclaration() &&
         is_contained({"vprintf", "malloc", "free", "__assertfail"},
                      G.getName());
}

/// Whether \p M needs the device linker.
static bool hasExternalReferences(const Module &M) {
  return any_of(M.global_values(), [](const GlobalValue &G) {
    constexpr unsigned SharedAddressSpace = 3;
    return G.isDeclaration() && !G.use_empty() &&
           G.getAddressSpace() != SharedAddressSpace &&
           !G.getName().starts_with("llvm.") && !isProvidedByDriver(G);
  });
}

static void optimize(Module &M, TargetMachine &TM, const Probe &How) {
  PassBuilder PB(&TM, How.Tuning);
  LoopAnalysisManager LAM;
  FunctionAnalysisManager FAM;
  CGSCCAnalysisManager CGAM;
  ModuleAnalysisManager MAM;
  PB.registerModuleAnalyses(MAM);
  PB.registerCGSCCAnalyses(CGAM);
  PB.registerFunctionAnalyses(FAM);
  PB.registerLoopAnalyses(LAM);
  PB.crossRegisterProxies(LAM, FAM, CGAM, MAM);
  PB.buildModuleOptimizationPipeline(
        *How.PendingLevel, How.LinkTime ? ThinOrFullLTOPhase::FullLTOPreLink
                                        : ThinOrFullLTOPhase::None)
      .run(M, MAM);
  if (How.LinkTime)
    PB.buildLTODefaultPipeline(*How.PendingLevel, nullptr).run(M, MAM);
}

namespace {
/// The real compilation reports the same diagnostics; once is enough.
struct SilentHandler : DiagnosticHandler {
  bool handleDiagnostics(const DiagnosticInfo &) override { return true; }
};

struct ShowLowered : FunctionPass {
  explicit ShowLowered(ProbeObserver &To) : FunctionPass(ID), To(To) {}
  bool runOnFunction(Function &F) override {
    To.lowered(F);
    return true;
  }

  static inline char ID;
  ProbeObserver &To;
};

struct ShowSelected : MachineFunctionPass {
  explicit ShowSelected(ProbeObserver &To) : MachineFunctionPass(ID), To(To) {}
  bool runOnMachineFunction(MachineFunction &MF) override {
    To.selected(MF);
    return false;
  }

  static inline char ID;
  ProbeObserver &To;
};

/// The back end's passes, with the observer's among them.
class ObservedCodeGen : public legacy::PassManager {
public:
  explicit ObservedCodeGen(ProbeObserver &Observer) : Observer(Observer) {}

  void add(Pass *P) override {
    const PassInfo *Info = Pass::lookupPassInfo(P->getPassID());
    StringRef Name = Info ? Info->getPassArgument() : "";
    if (is_contained({"nvptx-ir-peephole", "codegenprepare"}, Name) &&
        !std::exchange(ShowsLowered, true))
      PassManager::add(new ShowLowered(Observer));
    if (Name == "finalize-isel")
      PassManager::add(new ShowSelected(Observer));
    PassManager::add(P);
  }

private:
  ProbeObserver &Observer;
  bool ShowsLowered = false;
};
} // namespace

bool Probe::fusesEverything() const {
  return Machine && !LinkTime &&
         Machine->Options.AllowFPOpFusion == FPOpFusion::Fast;
}

Expected<PTXModule> Probe::compile(const Function &Kernel,
                                   ProbeObserver &Observer) const {
  // A context of its own keeps the copy's remarks out of the user's records.
  SmallString<0> Bitcode;
  raw_svector_ostream BitcodeStream(Bitcode);
  WriteBitcodeToFile(*extractKernel(Kernel), BitcodeStream,
                     /*ShouldPreserveUseListOrder=*/true);
  LLVMContext Context;
  Context.setDiagnosticHandler(std::make_unique<SilentHandler>());
  Expected<std::unique_ptr<Module>> Parsed =
      parseBitcodeFile(MemoryBufferRef(Bitcode, "probe"), Context);
  if (!Parsed)
    return Parsed.takeError();
  Module &M = **Parsed;

  std::string Message;
  const Target *T = TargetRegistry::lookupTarget(M.getTargetTriple(), Message);
  if (!T)
    return createStringError(Message);
  TargetOptions Options = Machine ? Machine->Options : TargetOptions();
  if (!fusesEverything())
    Options.AllowFPOpFusion = FPOpFusion::Standard;
  std::unique_ptr<TargetMachine> TM(T->createTargetMachine(
      M.getTargetTriple(), architectureName(Kernel),
      Kernel.getFnAttribute("target-features").getValueAsString(), Options,
      std::nullopt, std::nullopt,
      PendingLevel == OptimizationLevel::O2 ? CodeGenOptLevel::Default
                                            : CodeGenOptLevel::Aggressive));
  M.setDataLayout(TM->createDataLayout());
  Observer.copied(*M.getFunction(Kernel.getName()));
  if (PendingLevel)
    optimize(M, *TM, *this);
  for (Function &F : M)
    if (!F.isDeclaration())
      Observer.optimized(F);

  SmallString<0> PTX;
  raw_svector_ostream PTXStream(PTX);
  ObservedCodeGen CodeGen(Observer);
  CodeGen.add(new TargetLibraryInfoWrapperPass(M.getTargetTriple()));
  if (TM->addPassesToEmitFile(CodeGen, PTXStream, nullptr,
                              CodeGenFileType::AssemblyFile))
    return createStringError("the back end cannot emit PTX");
  CodeGen.run(M);
  if (Context.getDiagHandlerPtr()->HasErrors)
    return createStringError("the back end reported an error");
  return PTXModule{std::string(PTX), architectureName(Kernel).str(),
                   hasExternalReferences(M)};
}
