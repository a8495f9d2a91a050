//===- Locks.h - Locks that need only the C library -------------*- C++ -*-===//

#ifndef GPUOPT_RUNTIME_LOCKS_H
#define GPUOPT_RUNTIME_LOCKS_H

#include <atomic>
#include <memory>
#include <pthread.h>

namespace gpuopt::runtime {

template <typename BodyT> auto whileLocked(pthread_mutex_t &Lock, BodyT Body) {
  pthread_mutex_lock(&Lock);
  std::unique_ptr<pthread_mutex_t, int (*)(pthread_mutex_t *)> Unlock(
      &Lock, pthread_mutex_unlock);
  return Body();
}

/// Like a static variable that \p Compute initialises, which would need the C++
/// library. Before glibc 2.34, pthread_once needs a library too.
template <typename ComputeT> const auto &computeOnce(ComputeT Compute) {
  static decltype(Compute()) Result;
  static std::atomic<bool> Done;
  static pthread_mutex_t Lock = PTHREAD_MUTEX_INITIALIZER;
  if (!Done.load(std::memory_order_acquire))
    whileLocked(Lock, [&] {
      if (!Done)
        Result = Compute();
      Done = true;
    });
  return Result;
}

} // namespace gpuopt::runtime

#endif // GPUOPT_RUNTIME_LOCKS_H
