//===- Merging.h - Whether threads may run as one ---------------*- C++ -*-===//

#ifndef GPUOPT_ANALYSIS_MERGING_H
#define GPUOPT_ANALYSIS_MERGING_H

#include "gpuopt/Analysis/Accesses.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace gpuopt {

/// How the threads of a kernel differ when several of them, the lanes, run in
/// lock step. Threads that never synchronise may interleave in any way, so this
/// needs to know nothing about memory.
struct Merging {
  /// The blocks between a branch that lanes may take differently and the point
  /// where they meet again.
  struct Fork {
    /// In reverse post-order.
    SmallVector<BasicBlock *> Blocks;
    BasicBlock *Join;
  };

  unsigned Dimension;
  /// If set, the lanes are neighbouring threads and this is the only use of
  /// their x indices. Otherwise they are one thread of neighbouring blocks.
  Instruction *GlobalIndex = nullptr;
  llvm::SmallPtrSet<const Value *, 32> Varying = {};
  /// By the block that they start from.
  llvm::MapVector<const BasicBlock *, Fork> Forks = {};
  /// The tests, such as `if (i < n)`, that send threads home before they have
  /// done anything; with the successor of those that stay.
  llvm::MapVector<const BasicBlock *, unsigned> Filters = {};
  /// For neighbouring threads: the limits of the filters, which must be
  /// multiples of the number of lanes, and the arrays, which must be aligned.
  SmallVector<const Value *> Limits = {};
  SmallVector<llvm::Argument *> Arrays = {};
  /// For neighbouring threads: the most bytes that one takes of an array.
  unsigned ElementBytes = 0;

  static Expected<Merging> ofBlocks(Function &Kernel, unsigned Dimension,
                                    llvm::FunctionAnalysisManager &FAM);
  static Expected<Merging> ofNeighbours(Function &Kernel,
                                        llvm::FunctionAnalysisManager &FAM);
};

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_MERGING_H
