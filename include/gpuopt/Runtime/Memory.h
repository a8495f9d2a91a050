//===- Memory.h - Allocation without the C++ library ------------*- C++ -*-===//

#ifndef GPUOPT_RUNTIME_MEMORY_H
#define GPUOPT_RUNTIME_MEMORY_H

#include <cstdlib>
#include <memory>

namespace gpuopt::runtime {

struct Free {
  void operator()(void *Memory) const { std::free(Memory); }
};

template <typename T> using Owned = std::unique_ptr<T[], Free>;

/// Zeroed, or null.
template <typename T> Owned<T> allocate(size_t Count) {
  return Owned<T>(static_cast<T *>(std::calloc(Count, sizeof(T))));
}

} // namespace gpuopt::runtime

#endif // GPUOPT_RUNTIME_MEMORY_H
