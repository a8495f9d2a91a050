//===- Synchronization.h - How threads interact -----------------*- C++ -*-===//

#ifndef GPUOPT_ANALYSIS_SYNCHRONIZATION_H
#define GPUOPT_ANALYSIS_SYNCHRONIZATION_H

#include "gpuopt/LLVM.h"

namespace gpuopt {

/// How an instruction involves other threads, from harmless to worst.
enum class Sync {
  None,
  /// A shuffle, vote or warp reduction: convergent, but orders no memory.
  WarpExchange,
  Barrier,
  Fence,
  Atomic,
  Volatile,
  InlineAsm,
  /// A call or intrinsic whose effects are not modelled.
  UnknownCall,
};

Sync classifySync(const Instruction &I);

/// A noun phrase such as "a barrier".
StringRef describe(Sync Kind);

struct SyncPoint {
  Sync Kind = Sync::None;
  const Instruction *At = nullptr;
};

/// The first instruction of the worst kind in \p L.
SyncPoint findWorstSync(const Loop &L);

/// Refuses a loop with anything worse than \p Allowed.
Error checkSyncAtMost(const Loop &L, Sync Allowed);

/// Whether \p Kernel may wait for another block, and so relies on how many
/// blocks are resident.
bool mayWaitForOtherBlocks(const Function &Kernel);

/// Refuses a kernel with an acquire, or anything like one. After that, the host
/// or another kernel may have written memory that this one only reads.
Error checkNoAcquire(const Function &Kernel);

/// Whether \p F has a barrier or an acquire.
bool synchronizes(const Function &F);

/// Whether \p V is provably the same in all the threads of a block.
bool isBlockUniform(const Value *V);

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_SYNCHRONIZATION_H
