//===- Cleanup.h - LLVM's passes between the transforms ---------*- C++ -*-===//

#ifndef GPUOPT_TRANSFORMS_CLEANUP_H
#define GPUOPT_TRANSFORMS_CLEANUP_H

#include "gpuopt/LLVM.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

namespace gpuopt {

template <typename... PassTs>
void runPasses(Function &F, llvm::FunctionAnalysisManager &FAM,
               PassTs... Passes) {
  llvm::FunctionPassManager FPM;
  (FPM.addPass(std::move(Passes)), ...);
  FPM.run(F, FAM);
}

/// Puts the loops of \p F into the form that the analyses expect.
void canonicalizeLoops(Function &F, llvm::FunctionAnalysisManager &FAM);

/// Keeps the accumulators and invariant loads that new alias scopes have freed
/// in registers.
void liftCells(Function &F, llvm::FunctionAnalysisManager &FAM);

/// A copy of \p F that no other module sees.
Function *copyPrivately(Function &F, StringRef Suffix,
                        llvm::ValueToValueMapTy &Map);

/// Erases those of \p Copies that no other function reaches, and returns the
/// rest.
SmallVector<Function *> eraseUnreached(ArrayRef<Function *> Copies,
                                       llvm::FunctionAnalysisManager &FAM);

/// Erases \p F and what the analyses know of it.
void eraseFunction(Function &F, llvm::FunctionAnalysisManager &FAM);

} // namespace gpuopt

#endif // GPUOPT_TRANSFORMS_CLEANUP_H
