//===- Tables.h - Move a stack table to global memory -----------*- C++ -*-===//

#ifndef GPUOPT_TRANSFORMS_TABLES_H
#define GPUOPT_TRANSFORMS_TABLES_H

#include "gpuopt/Analysis/StackTables.h"

namespace gpuopt {

/// Replaces \p Table with a constant that all threads share, and that none has
/// to fill.
void moveToGlobalMemory(const StackTable &Table);

} // namespace gpuopt

#endif // GPUOPT_TRANSFORMS_TABLES_H
