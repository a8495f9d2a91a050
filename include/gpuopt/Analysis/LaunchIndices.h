//===- LaunchIndices.h - How a kernel uses its grid -------------*- C++ -*-===//

#ifndef GPUOPT_ANALYSIS_LAUNCHINDICES_H
#define GPUOPT_ANALYSIS_LAUNCHINDICES_H

#include "gpuopt/LLVM.h"
#include "llvm/IR/InstrTypes.h"

namespace gpuopt {

/// One component of threadIdx, blockIdx, blockDim or gridDim.
struct LaunchIndex {
  enum Kind { Thread, Block, BlockExtent, GridExtent };

  Kind Is;
  unsigned Dimension;

  static std::optional<LaunchIndex> readBy(const Value &V);
  llvm::Intrinsic::ID intrinsic() const;
  SmallVector<Instruction *> readsIn(Function &F) const;

  bool isExtent() const { return Is >= BlockExtent; }
  bool isOfGrid() const { return Is == Block || Is == GridExtent; }
  /// Its place in a set of thread and block indices.
  unsigned bit() const { return 1 << (3 * Is + Dimension); }
};

/// A comparison whose outcome is known.
struct PassedTest {
  const Value *Left;
  llvm::CmpInst::Predicate Holds;
  const Value *Right;
};

/// The comparisons that hold whenever \p BB runs, each both ways round.
SmallVector<PassedTest> testsPassedAt(const BasicBlock &BB,
                                      const DominatorTree &DT);

/// Whether \p V is computed from the arguments and the extents alone.
bool isLaunchInvariant(const Value *V);

/// The bits of the indices that tell every store of \p Kernel apart. Along the
/// others, threads may race and get away with it.
unsigned findDistinctIndices(const Function &Kernel, const DominatorTree &DT);

/// Refuses a kernel whose threads could tell that they run on another grid.
Error checkSplittable(const Function &Kernel);

/// Also refuses one whose threads cannot share or part with their work.
Error checkRegriddable(const Function &Kernel);

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_LAUNCHINDICES_H
