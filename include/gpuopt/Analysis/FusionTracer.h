//===- FusionTracer.h - Follow sums to machine code -------------*- C++ -*-===//

#ifndef GPUOPT_ANALYSIS_FUSIONTRACER_H
#define GPUOPT_ANALYSIS_FUSIONTRACER_H

#include "gpuopt/Target/Probe.h"
#include "llvm/IR/ValueHandle.h"

namespace gpuopt {

/// A sum or a quotient as it reaches the back end.
struct CompiledOperation {
  struct Operand {
    /// The absorbableOperand(), until the back end erases it.
    llvm::WeakVH Product;
    /// Zero if there never was one.
    unsigned Line = 0;
    std::optional<unsigned> Origin;
  };

  /// The position in reachedInstructions() of what it is a copy of.
  std::optional<unsigned> Origin;
  unsigned LoopDepth = 0;
  bool IsVector = false;
  Operand Operands[2];
  /// The operand that the back end fused into it.
  std::optional<unsigned> Absorbed;
  /// Whether the machine instructions show that.
  bool IsUnderstood = false;
};

/// Gives each instruction of a kernel's copy its position as a line number,
/// which LLVM hands on to whatever it makes of the instruction. A sum in
/// assembly also gets its place in Operations, for findFusedByPtxas().
class FusionTracer : public ProbeObserver {
public:
  void copied(Function &Kernel) override;
  void lowered(Function &F) override;
  void selected(const llvm::MachineFunction &MF) override;

  std::vector<CompiledOperation> Operations;

private:
  /// The new line numbers that lowered() gives out, of which no two
  /// instructions share one.
  unsigned Lines = 0;
  DenseMap<unsigned, unsigned> OperationAtLine;
};

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_FUSIONTRACER_H
