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

class Executor {
public:
  explicit Executor(ExecutorOptions Options) : Options(Options) {}

  llvm::Error load(llvm::StringRef BeforePath, llvm::StringRef AfterPath);

  /// Runs both kernels and returns the second one's outcome. Fails if either
  /// faults or if they differ.
  llvm::Expected<Outcome> compare(const Launch &L);

  /// As the last run left it.
  const Memory &memory() const { return Mem; }

private:
  ExecutorOptions Options;
  Memory Mem;
  std::unique_ptr<Program> Before;
  std::unique_ptr<Program> After;
};

} // namespace gpuopt::test

#endif
