//===- FullUnroll.h - Replace a loop with its iterations --------*- C++ -*-===//

#ifndef GPUOPT_TRANSFORMS_FULLUNROLL_H
#define GPUOPT_TRANSFORMS_FULLUNROLL_H

#include "gpuopt/LLVM.h"
#include "llvm/IR/PassManager.h"

namespace gpuopt {

/// Unrolls \p L as often as it can ever repeat, and keeps the analyses of its
/// function up to date. Returns false if LLVM cannot copy the loop.
bool unrollCompletely(Loop &L, llvm::FunctionAnalysisManager &FAM);

} // namespace gpuopt

#endif // GPUOPT_TRANSFORMS_FULLUNROLL_H
