//===- RaceDetector.h - Find accesses that nothing orders -------*- C++ -*-===//

#ifndef GPUOPT_TEST_GENERATOR_RACEDETECTOR_H
#define GPUOPT_TEST_GENERATOR_RACEDETECTOR_H

#include "Executor/Runtime.h"
#include "llvm/ADT/DenseMap.h"

namespace gpuopt::test {

/// Only a barrier of the whole block orders two threads. Atomics do not race
/// with each other, so they must commute.
class RaceDetector {
public:
  /// Records \p A and returns whether it races with an earlier access.
  bool races(const Access &A);

private:
  /// Who made the latest accesses of one kind to one byte.
  struct Users {
    static constexpr unsigned Nobody = -1;
    static constexpr unsigned Several = -2;

    unsigned Block = Nobody;
    unsigned InBlock = Nobody;
    unsigned Epoch = 0;

    bool concurrentWith(const Thread &T) const;
    void add(const Thread &T);
  };
  struct History {
    Users Reads, Writes, Atomics;
  };

  llvm::DenseMap<uint64_t, History> Bytes;
};

} // namespace gpuopt::test

#endif
