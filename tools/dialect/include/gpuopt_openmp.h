//===- gpuopt_openmp.h - Clang's OpenMP on GCC's runtime --------*- C++ -*-===//
//
// Clang calls LLVM's OpenMP runtime, but an nvcc build links GCC's. These are
// the calls of parallel regions, static loops, reductions, barriers, `single`
// and `master`. The dialect plugin reports any other, and nvcc takes the file.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_OPENMP_H
#define GPUOPT_OPENMP_H

#include <stdarg.h>

// Private to each object, so that a library with LLVM's runtime keeps that.
#define GPUOPT_ENTRY(Result, Name, ...)                                        \
  static Result Name(__VA_ARGS__) __asm__("__kmpc_" #Name);                    \
  __attribute__((used)) static Result Name(__VA_ARGS__)

namespace __gpuopt_openmp {

// By their symbols, because <omp.h> may or may not follow.
void parallel(void (*)(void *), void *, unsigned Threads,
              unsigned Flags) __asm__("GOMP_parallel");
void waitForTeam() __asm__("GOMP_barrier");
void lock() __asm__("GOMP_atomic_start");
void unlock() __asm__("GOMP_atomic_end");
bool isFirstHere() __asm__("GOMP_single_start");
int threadNumber() __asm__("omp_get_thread_num");
int teamSize() __asm__("omp_get_num_threads");

enum { MaxCaptures = 64 };

struct Region {
  void (*Body)(int *, int *, ...);
  void *Captures[MaxCaptures];
};

static __thread unsigned WantedThreads;

/// The body ignores the arguments past its own.
template <typename, int... Index> struct Call {
  static void run(void *Data) {
    Region &R = *static_cast<Region *>(Data);
    int Thread = threadNumber();
    R.Body(&Thread, &Thread, R.Captures[Index]...);
  }
};

/// Gives each thread the iterations that GCC would. Clang counts them from
/// zero in steps of one.
template <typename T>
static void share(int Schedule, int *HasLast, T *Lower, T *Upper, T *Stride,
                  T Chunk) {
  const int KindMask = 0xff, Unchunked = 34;
  T Thread = threadNumber(), Threads = teamSize(), Count = *Upper + 1;
  if ((Schedule & KindMask) != Unchunked) {
    Chunk = Chunk < 1 ? 1 : Chunk;
    *HasLast = *Upper / Chunk % Threads == Thread;
    *Lower = Thread * Chunk;
    *Upper = *Lower + Chunk - 1;
    *Stride = Threads * Chunk;
    return;
  }
  T Each = Count / Threads, Extra = Count % Threads;
  T Own = Each + (Thread < Extra);
  *Lower = Thread * Each + (Thread < Extra ? Thread : Extra);
  *Upper = *Lower + Own - 1;
  *HasLast = Own && *Lower + Own == Count;
  *Stride = Count;
}

#define GPUOPT_STATIC_LOOP(Suffix, T)                                          \
  GPUOPT_ENTRY(void, for_static_init_##Suffix, void *, int, int Schedule,      \
               int *HasLast, T *Lower, T *Upper, T *Stride, T, T Chunk) {      \
    share(Schedule, HasLast, Lower, Upper, Stride, Chunk);                     \
  }

GPUOPT_STATIC_LOOP(4, int)
GPUOPT_STATIC_LOOP(4u, unsigned)
GPUOPT_STATIC_LOOP(8, long)
GPUOPT_STATIC_LOOP(8u, unsigned long)
GPUOPT_ENTRY(void, for_static_fini, void *, int) {}

GPUOPT_ENTRY(int, global_thread_num, void *) { return 0; }

GPUOPT_ENTRY(void, push_num_threads, void *, int, int Threads) {
  WantedThreads = Threads;
}

GPUOPT_ENTRY(void, fork_call, void *, int Count,
             void (*Body)(int *, int *, ...), ...) {
  Region R = {Body, {}};
  va_list Captures;
  va_start(Captures, Body);
  for (int I = 0; I != Count; ++I)
    R.Captures[I] = va_arg(Captures, void *);
  va_end(Captures);
  unsigned Threads = WantedThreads;
  WantedThreads = 0;
  parallel(__make_integer_seq<Call, int, MaxCaptures>::run, &R, Threads, 0);
}

GPUOPT_ENTRY(void, barrier, void *, int) { waitForTeam(); }

// One tells each thread to add its own part, under the lock.
GPUOPT_ENTRY(int, reduce_nowait, void *, int, int, unsigned long, void *,
             void *, void *) {
  lock();
  return 1;
}
GPUOPT_ENTRY(void, end_reduce_nowait, void *, int, void *) { unlock(); }
GPUOPT_ENTRY(int, reduce, void *, int, int, unsigned long, void *, void *,
             void *) {
  lock();
  return 1;
}
GPUOPT_ENTRY(void, end_reduce, void *, int, void *) {
  unlock();
  waitForTeam();
}

GPUOPT_ENTRY(int, single, void *, int) { return isFirstHere(); }
GPUOPT_ENTRY(void, end_single, void *, int) {}
GPUOPT_ENTRY(int, master, void *, int) { return threadNumber() == 0; }
GPUOPT_ENTRY(void, end_master, void *, int) {}

} // namespace __gpuopt_openmp

#undef GPUOPT_STATIC_LOOP
#undef GPUOPT_ENTRY

#endif // GPUOPT_OPENMP_H
