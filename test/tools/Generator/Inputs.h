//===- Inputs.h - Choose sharp and well-defined inputs ----------*- C++ -*-===//

#ifndef GPUOPT_TEST_GENERATOR_INPUTS_H
#define GPUOPT_TEST_GENERATOR_INPUTS_H

#include "Case/Random.h"
#include "Executor/Program.h"
#include "Generator/Kernel.h"

namespace gpuopt::test {

/// An unoptimised build that traps on signed overflow. It makes every access
/// that the source does, so it can tell whether a launch is well defined.
struct Reference {
  Memory Mem;
  std::unique_ptr<Program> Code;
};

/// Returns a launch on which \p K neither faults, traps nor races, or why the
/// last of a few tries did.
llvm::Expected<Launch> chooseLaunch(const Kernel &K, Random &Rng,
                                    Reference &Ref);

} // namespace gpuopt::test

#endif
