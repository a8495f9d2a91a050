//===- Scheduler.cpp - A grid's threads as fibers -------------------------===//

#include "Executor/Scheduler.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace gpuopt::test;

static constexpr size_t StackSize = 1 << 20;

/// makecontext cannot pass a pointer portably.
static Scheduler *Running;

static std::string nameOf(const Thread &T) {
  return ("thread " + Twine(T.InBlock) + " of block " + Twine(T.Block)).str();
}

Scheduler::Scheduler(const Launch &L, function_ref<void()> Body)
    : BlockSize(volume(L.Block)), Body(Body), Tasks(volume(L.Grid) * BlockSize),
      ReadyInBlock(volume(L.Grid), BlockSize) {
  for (auto [Number, T] : enumerate(Tasks)) {
    T.InGrid = Number;
    T.Block = Number / BlockSize;
    T.InBlock = Number % BlockSize;
    Queue.push_back(&T);
  }
}

/// Kept between runs, as mapping a stack costs more than most threads do.
std::vector<std::unique_ptr<Scheduler::Fiber>> &Scheduler::idleFibers() {
  static std::vector<std::unique_ptr<Fiber>> Idle;
  return Idle;
}

void Scheduler::enter() {
  Running->Body();
  Running->Current->State = Task::Exited;
}

void Scheduler::resume(Task &T) {
  if (!T.Runner) {
    if (idleFibers().empty())
      idleFibers().push_back(
          std::make_unique<Fiber>(Fiber{GuardedPages(StackSize), {}}));
    T.Runner = std::move(idleFibers().back());
    idleFibers().pop_back();
    ucontext_t &Context = T.Runner->Context;
    getcontext(&Context);
    Context.uc_stack.ss_sp = T.Runner->Stack.begin();
    Context.uc_stack.ss_size = StackSize;
    Context.uc_link = &Home;
    makecontext(&Context, enter, 0);
  }
  Current = &T;
  swapcontext(&Home, &T.Runner->Context);
  if (T.State == Task::Exited)
    idleFibers().push_back(std::move(T.Runner));
}

void Scheduler::suspend() { swapcontext(&Current->Runner->Context, &Home); }

void Scheduler::yield() {
  Queue.push_back(Current);
  suspend();
}

const Contributions &Scheduler::meet(const Meeting &M) {
  Current->At = M;
  Current->State = Task::Waiting;
  suspend();
  return *Current->Result;
}

void Scheduler::stop(const Twine &Problem) {
  Stopped = Problem.str();
  suspend();
}

MutableArrayRef<Scheduler::Task> Scheduler::neighbours(const Task &T,
                                                       bool WholeBlock) {
  auto Block = MutableArrayRef(Tasks).slice(T.Block * BlockSize, BlockSize);
  if (WholeBlock)
    return Block;
  return Block.drop_front(alignDown(T.InBlock, WarpSize)).take_front(WarpSize);
}

/// Returns the live threads that \p T may be waiting for, itself included.
SmallVector<Scheduler::Task *> Scheduler::members(const Task &T) {
  SmallVector<Task *> Members;
  for (Task &Other : neighbours(T, T.At.Kind == Meeting::Block))
    if (Other.State != Task::Exited &&
        (T.At.Kind != Meeting::Warp ||
         (T.At.Members >> (Other.InBlock % WarpSize) & 1)))
      Members.push_back(&Other);
  return Members;
}

void Scheduler::releaseIfComplete(const Task &T) {
  SmallVector<Task *> Present = members(T);
  size_t Needed = Present.size();
  erase_if(Present, [&](const Task *Other) {
    return Other->State != Task::Waiting || Other->At.Where != T.At.Where ||
           Other->At.Members != T.At.Members;
  });
  bool WholeBlock = T.At.Kind == Meeting::Block && Present.size() == Needed;
  if (T.At.Kind == Meeting::ActiveLanes)
    Needed = 1;
  else if (T.At.Kind == Meeting::Block && T.At.Members)
    Needed = T.At.Members;
  if (Present.size() < Needed)
    return;

  // Released threads go first, so that few blocks hold stacks at a time.
  Queue.insert(Queue.begin(), Present.begin(), Present.end());
  ReadyInBlock[T.Block] += Present.size();
  auto Result = std::make_shared<Contributions>();
  for (Task *Member : Present) {
    Result->emplace_back(Member->InBlock, Member->At.Value);
    Member->Result = Result;
    Member->State = Task::Ready;
    Member->Epoch += WholeBlock;
  }
}

/// Ends the meetings that were waiting only for \p T to arrive or exit.
void Scheduler::settle(const Task &T) {
  bool BlockStopped = --ReadyInBlock[T.Block] == 0;
  bool WarpStopped =
      none_of(neighbours(T, /*WholeBlock=*/false),
              [](Task &Lane) { return Lane.State == Task::Ready; });
  // A meeting of part of a warp or block can end while the others run on.
  if (T.State == Task::Waiting && T.At.Members)
    releaseIfComplete(T);
  if (!WarpStopped)
    return;
  for (const Task &Other : neighbours(T, BlockStopped))
    if (Other.State == Task::Waiting &&
        (BlockStopped || Other.At.Kind != Meeting::Block))
      releaseIfComplete(Other);
}

Error Scheduler::explainStall(const Task &T) {
  std::string Waits = nameOf(T) + " waits at " + describe(T.At.Where);
  for (const Task *Other : members(T))
    if (Other->At.Where != T.At.Where)
      return createStringError(
          "threads wait at different call sites: " + Waits + ", and " +
          nameOf(*Other) + " at " + describe(Other->At.Where));
  return createStringError("deadlock: " + Waits);
}

Error Scheduler::run() {
  Running = this;
  while (!Queue.empty()) {
    Task &T = *Queue.front();
    Queue.pop_front();
    resume(T);
    if (Stopped && Stopped->empty())
      return Error::success();
    if (Stopped)
      return createStringError(nameOf(T) + " " + *Stopped);
    if (T.State != Task::Ready)
      settle(T);
  }
  for (const Task &T : Tasks)
    if (T.State == Task::Waiting)
      return explainStall(T);
  return Error::success();
}
