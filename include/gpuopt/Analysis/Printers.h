//===- Printers.h - The analyses as text ------------------------*- C++ -*-===//

#ifndef GPUOPT_ANALYSIS_PRINTERS_H
#define GPUOPT_ANALYSIS_PRINTERS_H

#include "gpuopt/LLVM.h"
#include "llvm/IR/PassManager.h"

namespace gpuopt {

/// Prints each nest's accesses, dependences and synchronisation.
void printDependences(Function &F, llvm::FunctionAnalysisManager &FAM,
                      raw_ostream &OS);

/// Prints the estimated registers of \p F and of each of its loops.
void printRegisterPressure(Function &F, llvm::FunctionAnalysisManager &FAM,
                           raw_ostream &OS);

/// Prints what a kernel reads and writes through each argument.
void printFootprint(Function &F, llvm::FunctionAnalysisManager &FAM,
                    raw_ostream &OS);

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_PRINTERS_H
