//===- Variants.h - The launches that may replace a launch ------*- C++ -*-===//

#ifndef GPUOPT_TEST_EXECUTOR_VARIANTS_H
#define GPUOPT_TEST_EXECUTOR_VARIANTS_H

#include "Executor/Program.h"

namespace gpuopt::test {

struct Variant {
  std::string Plan;
  Launch Derived;
  /// Whether a thread may do the work of other threads of the original.
  bool Regridded;
};

/// Every variant that the runtime's chooser finds legal for \p L, whose buffers
/// must be allocated in \p Mem.
llvm::Expected<std::vector<Variant>>
legalVariants(const Program &Code, const Launch &L, const Memory &Mem);

} // namespace gpuopt::test

#endif
