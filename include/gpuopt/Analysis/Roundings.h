//===- Roundings.h - What plain clang fuses ---------------------*- C++ -*-===//
//
// Which operations fuse depends on the passes after gpuopt, on the back end and
// on ptxas. This does not predict them. It compiles a copy of the untouched
// kernel, follows each operation to the machine instructions that it becomes,
// and accepts the outcome if all its copies agree.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_ANALYSIS_ROUNDINGS_H
#define GPUOPT_ANALYSIS_ROUNDINGS_H

#include "gpuopt/Target/Probe.h"

namespace gpuopt {

struct Roundings {
  /// The operand that an instruction absorbs, by the instruction's position in
  /// reachedInstructions(). All others round their operands.
  DenseMap<unsigned, unsigned> Absorbed;
  /// Whether the operations in IR are free to fuse, or only those with flags.
  bool FusesEverything = false;
  /// Whether any of them could, so that they have to be made explicit.
  bool MayFuse = false;
  /// Whether flags let LLVM change results, so that the untouched kernel has no
  /// one result that its variants could share.
  bool IsRelaxed = false;
  /// The untouched kernel, if it had to be compiled.
  std::optional<PTXModule> Plain;

  /// Whether \p I is a sum or a product in IR that has to be made explicit.
  bool needsRoundingMode(const Instruction &I) const;

  bool mayContract(const Instruction &I) const;

  /// Refuses a kernel of which that is uncertain.
  static Expected<Roundings> analyze(Function &Kernel, const Probe &Compiler,
                                     const Ptxas *Assembler);
};

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_ROUNDINGS_H
