//===- Runtime.h - What lowered kernels call --------------------*- C++ -*-===//

#ifndef GPUOPT_TEST_EXECUTOR_RUNTIME_H
#define GPUOPT_TEST_EXECUTOR_RUNTIME_H

#include "Executor/Scheduler.h"
#include <set>

namespace gpuopt::test {

/// An access that lies inside a buffer or a variable other than a local one.
struct Access {
  enum Flag : unsigned {
    Write = 1,
    Atomic = 2,
    Volatile = 4,
    /// A load that the GPU may serve from its read-only cache.
    Invariant = 8
  };

  const Thread &By;
  const Region &In;
  uint64_t Address;
  uint64_t Size;
  unsigned Flags;
};

/// Returns what is wrong with an access, or null.
using AccessObserver = llvm::function_ref<const char *(const Access &)>;

/// What a run does besides changing memory.
struct Outcome {
  bool Trapped = false;
  std::string Printed;
  /// The names of the marked loops that were entered.
  std::set<std::string> Paths;
};

/// Calls \p Kernel once for each thread of \p L. A step is one loop iteration.
llvm::Expected<Outcome> runGrid(const Launch &L, Memory &Mem,
                                llvm::function_ref<void()> Kernel,
                                AccessObserver Observer, uint64_t MaxSteps);

/// Every parameter and result is a pointer or 64 bits wide, so that the caller
/// needs no knowledge of the host's ABI.
namespace hooks {

using Word = uint64_t;

enum Register : Word { ThreadIdx, BlockDim, BlockIdx, GridDim };
enum ShuffleMode : Word { Index, Up, Down, Butterfly };
enum Reduction : Word { All, Any, Uniform, Sum, Ballot, Match };

Word readRegister(Register Which, Word Axis);
Word threadInBlock();
Word dynamicSharedSize();
/// A null \p V is the dynamic shared memory.
Word sharedAddress(const Variable *V);
Word isInSpace(Word Address, Word Space);
void declareLocal(uint8_t *Data, Word Size, Word Initialized);
void access(Site Where, Word Address, Word Size, Word Alignment, Word Space,
            Word Flags);

void step();
void enterPath(const char *Name, Word Length);
void require(Site Where, Word Condition, const char *Problem);
void trap();
Word print(const char *Format, const uint8_t *Arguments);

Word reduce(Site Where, Word Kind, Word Members, Reduction Op, Word Value);
/// Bit 32 of the result says whether the source lane was in range.
Word shuffle(Site Where, ShuffleMode Mode, Word Members, Word Value,
             Word Operand, Word Control);

/// These take and return the bits of reals. A format is an APFloat::Semantics.
Word roundedFma(Word X, Word Y, Word Z, Word Format, Word Rounding);
Word convertReal(Word X, Word From, Word To);

} // namespace hooks
} // namespace gpuopt::test

#endif
