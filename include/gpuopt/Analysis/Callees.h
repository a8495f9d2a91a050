//===- Callees.h - What may be done with a call -----------------*- C++ -*-===//

#ifndef GPUOPT_ANALYSIS_CALLEES_H
#define GPUOPT_ANALYSIS_CALLEES_H

#include "gpuopt/LLVM.h"

namespace gpuopt {

/// The function that \p Call is sure to run, if its body is at hand.
Function *knownCallee(const llvm::CallBase &Call);

/// The calls of \p F that have a known callee.
SmallVector<llvm::CallBase *> knownCallsOf(Function &F);

/// Groups of equal, pure calls with invariant arguments, of which every
/// iteration of \p L runs at least one.
SmallVector<SmallVector<llvm::CallBase *>> findRepeatedCalls(const Loop &L);

/// Refuses a call that may not be inlined.
Error checkInlinable(llvm::CallBase &Call);

/// Whether the program only loads through \p Pointer, and passes it nowhere.
bool isOnlyLoadedFrom(const Value &Pointer);

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_CALLEES_H
