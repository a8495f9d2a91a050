//===- Speculate.h - A guarded, alias-free copy of a nest -------*- C++ -*-===//
//
//   for (j = 0; j < n; ++j)        if (y + i is outside a[0, n)) {
//     y[i] += a[j];          =>      for (j = 0; j < n; ++j)  // noalias
//                                      y[i] += a[j];
//                                  } else {
//                                    the untouched loop
//                                  }
//
// The copy gets what outlining it into a function with noalias parameters and
// inlining it back would leave: scoped alias metadata, with which LICM keeps
// y[i] in a register. Scopes can also tell two parts of one array apart.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_TRANSFORMS_SPECULATE_H
#define GPUOPT_TRANSFORMS_SPECULATE_H

#include "gpuopt/Analysis/Promotion.h"

namespace gpuopt {

/// Leaves LoopInfo and the dominator tree out of date, but the other nests of
/// the function as their analyses describe them.
void speculate(const Promotion &P);

/// Removes the scopes that speculate() added. They hold for one execution of a
/// guard, which not every later pass respects.
void dropSpeculatedScopes(Function &F);

} // namespace gpuopt

#endif // GPUOPT_TRANSFORMS_SPECULATE_H
