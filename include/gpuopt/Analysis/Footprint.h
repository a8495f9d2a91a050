//===- Footprint.h - What a kernel reads and writes -------------*- C++ -*-===//

#ifndef GPUOPT_ANALYSIS_FOOTPRINT_H
#define GPUOPT_ANALYSIS_FOOTPRINT_H

#include "gpuopt/Analysis/FormulaBuilder.h"

namespace gpuopt {

/// The memory that the whole grid reaches through one pointer argument.
struct Region {
  Formula Pointer;
  /// The offsets of all the bytes that may be accessed.
  Formula Bytes;
  bool Read = false;
  bool Written = false;
  bool Restricted = false;
  SmallVector<Instruction *> Accesses = {};
};

struct Footprint {
  /// More regions make the host's comparisons too slow.
  static constexpr unsigned MaxRegions = FormulaBuilder::PointerNodes;

  Footprint(Function &Kernel, FormulaBuilder &Formulas);

  void print(const Function &Kernel, ArrayRef<FormulaNode> Nodes,
             raw_ostream &OS) const;

  SmallVector<Region> Regions;
  /// Whether global memory is also reached through `__device__` variables,
  /// loaded pointers or calls.
  bool ReadsElsewhere = false;
  bool WritesElsewhere = false;

private:
  void add(Instruction &I, const Value *Pointer, uint64_t Size,
           FormulaBuilder &Formulas);
  void addUnknown(const Instruction &I);
};

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_FOOTPRINT_H
