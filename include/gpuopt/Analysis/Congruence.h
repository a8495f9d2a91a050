//===- Congruence.h - Branches that repeat earlier ones ---------*- C++ -*-===//
//
// GVN merges two inlined calls of exp(x) only as far as their first branch. The
// second then repeats the rest, and keeps every partial result of the first
// alive. Here a phi is numbered as the tree of selects that it stands for.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_ANALYSIS_CONGRUENCE_H
#define GPUOPT_ANALYSIS_CONGRUENCE_H

#include "gpuopt/LLVM.h"

namespace gpuopt {

/// Pairs of a phi and an earlier one that always has its value.
SmallVector<std::pair<PHINode *, PHINode *>>
findRepeatedPhis(Function &F, const DominatorTree &DT);

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_CONGRUENCE_H
