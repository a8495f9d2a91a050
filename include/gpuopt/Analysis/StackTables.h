//===- StackTables.h - Constant tables built on the stack -------*- C++ -*-===//

#ifndef GPUOPT_ANALYSIS_STACKTABLES_H
#define GPUOPT_ANALYSIS_STACKTABLES_H

#include "gpuopt/LLVM.h"

namespace gpuopt {

/// A stack object that is only ever given constants, each byte always the same.
struct StackTable {
  llvm::AllocaInst *Storage;
  SmallVector<uint8_t, 0> Bytes;
  /// The instructions that fill it, and mark its lifetime.
  SmallVector<Instruction *> SetUp;
};

std::optional<StackTable> analyzeStackTable(llvm::AllocaInst &Storage);

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_STACKTABLES_H
