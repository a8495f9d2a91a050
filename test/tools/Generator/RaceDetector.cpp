//===- RaceDetector.cpp - Find accesses that nothing orders ---------------===//

#include "Generator/RaceDetector.h"

using namespace gpuopt::test;

bool RaceDetector::Users::concurrentWith(const Thread &T) const {
  return Block != Nobody &&
         (Block != T.Block || (Epoch == T.Epoch && InBlock != T.InBlock));
}

void RaceDetector::Users::add(const Thread &T) {
  InBlock = concurrentWith(T) ? Several : T.InBlock;
  Block = Block == Nobody || Block == T.Block ? T.Block : Several;
  Epoch = T.Epoch;
}

bool RaceDetector::races(const Access &A) {
  for (uint64_t Byte = A.Address; Byte < A.Address + A.Size; ++Byte) {
    History &H = Bytes[Byte];
    Users &Own = A.Flags & Access::Atomic  ? H.Atomics
                 : A.Flags & Access::Write ? H.Writes
                                           : H.Reads;
    for (const Users *Others : {&H.Reads, &H.Writes, &H.Atomics})
      if ((Others != &Own || Others == &H.Writes) &&
          Others->concurrentWith(A.By))
        return true;
    Own.add(A.By);
  }
  return false;
}
