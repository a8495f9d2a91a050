//===- ModuleState.cpp - What a module's kernels share --------------------===//

#include "gpuopt/Pipeline/ModuleState.h"
#include "gpuopt/Analysis/Kernel.h"
#include "gpuopt/Analysis/Refusal.h"
#include "gpuopt/Pipeline/Options.h"
#include "gpuopt/Transforms/Cleanup.h"
#include "gpuopt/Transforms/PackedSums.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace gpuopt;

/// Reading the CUDA headers, in instructions that take as long to compile.
constexpr unsigned FrontEndCost = 2500;

/// Likewise for starting ptxas.
constexpr unsigned ProbeOverhead = 150;

Patience::Patience(const Module &M)
    : Left(FrontEndCost + M.getInstructionCount() / 2) {}

int64_t Patience::costOf(const Function &F) {
  return F.getInstructionCount() + ProbeOverhead;
}

ModuleState::ModuleState(const Module &M, const Probe &Compiler)
    : Asked(settingsFromOptions()), Compiler(Compiler), ForKernels(M),
      ForVariants(M) {
  Asked.Job = findAssemblerJob(M);
  if (unsigned Cap = Asked.Job ? Asked.Job->valueOf("maxrregcount") : 0)
    Asked.MaxRegisters = std::clamp(Cap, MinRegisterCap,
                                    Asked.MaxRegisters ? Asked.MaxRegisters
                                                       : MaxThreadRegisters);
  if (Error E = ptxasFromOptions(Asked.Job).moveInto(Assembler))
    Unchecked = toString(std::move(E));
}

Error Patience::check() const {
  if (Left < 0)
    return refuse("CompileTime",
                  "too many attempts at this file's kernels have failed");
  return Error::success();
}

bool ModuleState::canMeasure(const Function &Kernel) const {
  return Assembler && Architecture::lookup(architectureName(Kernel));
}

static Expected<Resources> assemble(Expected<PTXModule> Code,
                                    const Ptxas &Assembler) {
  Expected<Resources> Needed =
      Code ? Assembler.measure(*Code) : Code.takeError();
  if (!Needed)
    return refuse("PtxasFailed", toString(Needed.takeError()));
  return Needed;
}

Expected<Resources> ModuleState::measure(const Function &Kernel) const {
  struct LatePass : ProbeObserver {
    void optimized(Function &F) override {
      if (isKernel(F))
        unpackShortSums(F);
    }
  } Observer;
  return assemble(Compiler.compile(Kernel, Observer), *Assembler);
}

Expected<PTXModule> ModuleState::plainCodeOf(const Function &Kernel) {
  if (auto Found = Plain.find(&Kernel); Found != Plain.end())
    return Found->second;
  ProbeObserver Nobody;
  Expected<PTXModule> Code = Compiler.compile(Kernel, Nobody);
  if (Code)
    Plain[&Kernel] = *Code;
  return Code;
}

Expected<Resources> ModuleState::resourcesOf(const Function &Kernel) {
  if (auto Found = Known.find(&Kernel); Found != Known.end())
    return Found->second;
  return assemble(plainCodeOf(Kernel), *Assembler);
}

RegisterLimits ModuleState::limitsOf(const Function &Kernel,
                                     unsigned Registers) {
  const Architecture &Arch = architectureOf(Kernel);
  RegisterLimits Limits =
      RegisterLimits::checked(Kernel, Registers, Arch, Asked);
  // A cap travels in the PTX, to GPUs where registers are scarcer.
  const Architecture *Newer = Arch.roomierSuccessor();
  if (!Newer || !Asked.mayEmbedPTX() || !Limits.Enforceable)
    return Limits;
  Expected<PTXModule> Code = plainCodeOf(Kernel);
  if (Code)
    Code->ArchName = "sm_" + std::to_string(Newer->SMVersion);
  Resources There = expectedToOptional(assemble(std::move(Code), *Assembler))
                        .value_or(Resources());
  Limits.startAt(Newer->stepOf(There.Registers));
  return Limits;
}

SmallVector<Function *>
ModuleState::eraseUnusedCallees(FunctionAnalysisManager &FAM) {
  SmallVector<Function *> Copies = Callees.copies();
  append_range(Copies, PinnedCallees);
  return eraseUnreached(Copies, FAM);
}

std::optional<AssemblerJob> gpuopt::findAssemblerJob(const Module &M) {
  if (std::optional<AssemblerJob> Stated = assemblerJobFromOptions())
    return Stated;
  auto Kernel = find_if(
      M, [](const Function &F) { return isKernel(F) && !F.isDeclaration(); });
  return Kernel == M.end() ? std::nullopt
                           : AssemblerJob::find(architectureName(*Kernel));
}

const Architecture &gpuopt::architectureOf(const Function &F) {
  const Architecture *Known = Architecture::lookup(architectureName(F));
  return Known ? *Known : Architecture::conservative();
}

void gpuopt::setRegisterCap(Function &Kernel, unsigned Registers) {
  Kernel.addFnAttr(RegisterCapAttribute, std::to_string(Registers));
}
