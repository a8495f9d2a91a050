//===- Program.h - An NVPTX module compiled for the host --------*- C++ -*-===//

#ifndef GPUOPT_TEST_EXECUTOR_PROGRAM_H
#define GPUOPT_TEST_EXECUTOR_PROGRAM_H

#include "Executor/Runtime.h"

namespace gpuopt::test {

/// The bytes of each argument of a launch.
struct EncodedArguments {
  std::vector<std::vector<uint8_t>> Bytes;

  /// As cudaLaunchKernel takes them.
  std::vector<void *> pointers();
};

class Program {
public:
  /// Reads and compiles an IR file whose variables will live in \p Mem. With
  /// \p Contract, multiplies and adds fuse as they do on the GPU.
  static llvm::Expected<std::unique_ptr<Program>>
  load(llvm::StringRef Path, Memory &Mem, bool Contract);

  virtual ~Program() = default;

  /// Runs \p L, whose buffers must be allocated, from freshly initialised
  /// memory.
  virtual llvm::Expected<Outcome> run(const Launch &L, AccessObserver Observer,
                                      uint64_t MaxSteps) = 0;

  virtual llvm::Expected<EncodedArguments>
  encodeArguments(const Launch &L) const = 0;

  virtual bool hasVariable(llvm::StringRef Name) const = 0;
  virtual std::vector<llvm::StringRef> functionNames() const = 0;
};

} // namespace gpuopt::test

#endif
