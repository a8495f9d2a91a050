//===- Executor.h - Compare two versions of a kernel ------------*- C++ -*-===//

#ifndef GPUOPT_TEST_EXECUTOR_EXECUTOR_H
#define GPUOPT_TEST_EXECUTOR_EXECUTOR_H

#include "Executor/Program.h"

namespace gpuopt::test {

struct ExecutorOptions {
  bool Contract = true;
  double Tolerance = 0;
  uint64_t MaxSteps = 20'000'000;
};

/// The outcome of the second kernel, and what its variants did.
struct Comparison : Outcome {
  /// By plan, the marked loops that each variant that ran entered.
  std::map<std::string, std::set<std::string>> Variants = {};
};

class Executor {
public:
  explicit Executor(ExecutorOptions Options) : Options(Options) {}

  llvm::Error load(llvm::StringRef BeforePath, llvm::StringRef AfterPath);

  /// Runs both kernels, and each variant of the second that is legal for \p L.
  /// Fails if any of them faults or differs from the first.
  llvm::Expected<Comparison> compare(const Launch &L);

  /// As the last run left it.
  const Memory &memory() const { return Mem; }

private:
  struct Baseline;

  llvm::Expected<Outcome> match(const Baseline &Original, const Launch &L,
                                bool Regridded);

  ExecutorOptions Options;
  Memory Mem;
  std::unique_ptr<Program> Before;
  std::unique_ptr<Program> After;
};

} // namespace gpuopt::test

#endif
