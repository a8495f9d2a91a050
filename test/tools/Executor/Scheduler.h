//===- Scheduler.h - A grid's threads as fibers -----------------*- C++ -*-===//
//
// A thread runs until it exits, waits for others or yields. The order depends
// only on each thread's sequence of those events, which gpuopt must keep, so
// both versions of a kernel see the same interleaving.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_TEST_EXECUTOR_SCHEDULER_H
#define GPUOPT_TEST_EXECUTOR_SCHEDULER_H

#include "Executor/Memory.h"
#include <deque>
#include <memory>
#include <ucontext.h>

namespace llvm {
class Instruction;
} // namespace llvm

namespace gpuopt::test {

constexpr unsigned WarpSize = 32;

/// An instruction of the module as it was read, for diagnostics.
using Site = const llvm::Instruction *;
std::string describe(Site S);

/// A point at which threads wait for each other.
struct Meeting {
  enum Category {
    /// `Members` threads of the block, or all of them if that is 0.
    Block,
    /// The lanes in the mask `Members`.
    Warp,
    /// Whichever lanes are here once the whole warp has stopped.
    ActiveLanes
  };

  Category Kind = Block;
  Site Where = nullptr;
  uint32_t Members = 0;
  /// This thread's contribution.
  uint64_t Value = 0;
};

/// Each thread's contribution to a meeting, by its number in the block.
using Contributions = std::vector<std::pair<unsigned, uint64_t>>;

struct Thread {
  unsigned Block = 0;
  unsigned InBlock = 0;
  unsigned InGrid = 0;
  /// How many whole-block barriers the thread has passed.
  unsigned Epoch = 0;
  /// The bounds of its live local variables.
  std::vector<std::pair<uint64_t, uint64_t>> Locals;
};

class Scheduler {
public:
  Scheduler(const Launch &L, llvm::function_ref<void()> Body);

  llvm::Error run();

  // The rest is for the running thread.

  Thread &current() { return *Current; }
  void yield();
  /// Waits until all members that have not exited reach the same call site.
  const Contributions &meet(const Meeting &M);
  /// Ends the run, with an error unless \p Problem is empty. Does not return.
  void stop(const llvm::Twine &Problem);

private:
  struct Fiber {
    GuardedPages Stack;
    ucontext_t Context;
  };
  struct Task : Thread {
    enum { Ready, Waiting, Exited } State = Ready;
    Meeting At;
    std::shared_ptr<Contributions> Result;
    std::unique_ptr<Fiber> Runner;
  };

  static std::vector<std::unique_ptr<Fiber>> &idleFibers();
  static void enter();
  void resume(Task &T);
  void suspend();
  llvm::MutableArrayRef<Task> neighbours(const Task &T, bool WholeBlock);
  llvm::SmallVector<Task *> members(const Task &T);
  void releaseIfComplete(const Task &T);
  void settle(const Task &T);
  llvm::Error explainStall(const Task &T);

  unsigned BlockSize;
  llvm::function_ref<void()> Body;
  std::vector<Task> Tasks;
  /// For each block, how many threads neither wait nor have exited.
  std::vector<unsigned> ReadyInBlock;
  std::deque<Task *> Queue;
  Task *Current = nullptr;
  ucontext_t Home = {};
  std::optional<std::string> Stopped;
};

} // namespace gpuopt::test

#endif
