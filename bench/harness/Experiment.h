#ifndef GPUOPT_BENCH_HARNESS_EXPERIMENT_H
#define GPUOPT_BENCH_HARNESS_EXPERIMENT_H

#include "harness/Buffer.h"

#include <map>
#include <string>

namespace gpuopt::bench {

enum class Blocks {
  /// 256 threads each.
  Usual,
  /// 1024 threads each.
  Largest,
  /// One thread, or one block of a cooperative kernel: no overlap can race.
  Alone
};

/// Puts two of a kernel's buffers into one allocation.
struct Overlap {
  const Buffer *Shared = nullptr;
  /// The element of Shared at which each named buffer starts.
  std::map<std::string, size_t> Starts;
};

/// The data of one problem, on which every build of its kernel runs.
class Experiment final : private Workload {
public:
  explicit Experiment(const Problem &Size) : Size(Size) {}

  /// The buffers that launches have asked for so far.
  const std::map<std::string, Buffer> &buffers() const { return Buffers; }
  void reset() const;
  /// Enqueues the kernel and returns the status of the launch.
  cudaError_t launch(const Benchmark &B, Blocks Shape, Overlap Placement = {});
  /// Runs from the initial data; returns a hash of it, or the launch's error.
  std::string outcome(const Benchmark &B, Blocks Shape,
                      const Overlap &Placement = {});
  /// Describes the kernel that was launched last.
  cudaFuncAttributes attributes() const;

private:
  void *buffer(const BufferSpec &Spec) override;
  Geometry configure(const void *Kernel, Threads Needed) override;

  Problem Size;
  std::map<std::string, Buffer> Buffers;
  DeviceMemory Hash = allocate(sizeof(uint64_t));
  struct {
    Blocks Shape;
    bool Cooperative;
    Overlap Placement;
    const void *Kernel;
  } Current{};
};

} // namespace gpuopt::bench

#endif
