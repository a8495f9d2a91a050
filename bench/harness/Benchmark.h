// The interface between the harness, which is compiled once, and the kernels,
// which each compiler builds into a shared library of its own.

#ifndef GPUOPT_BENCH_HARNESS_BENCHMARK_H
#define GPUOPT_BENCH_HARNESS_BENCHMARK_H

#include <cstddef>
#include <functional>
#include <vector>
#include <vector_types.h>

namespace gpuopt::bench {

enum class Scalar { Byte, Half, Word, Float, Double };

/// The half-open interval that random values are drawn from.
struct Range {
  double Low = -1;
  double High = 1;
};

enum class Role {
  /// Only read. The kernel is safe whatever values it finds here.
  Input,
  /// Written, and perhaps read.
  Output,
  /// Addresses depend on it, so nothing may overlap it.
  Structure
};

struct BufferSpec {
  const char *Name;
  Role Use;
  Scalar Kind;
  size_t ElementBytes;
  size_t Count;
  Range Values;
  /// If set, computes the contents on the host in place of random values.
  std::function<void(void *)> Generate;
};

/// How many threads a kernel needs.
struct Threads {
  int X;
  int Y = 1;
};

struct Geometry {
  dim3 Grid;
  dim3 Block;
};

/// Gives a benchmark its memory and its launch geometry.
class Workload {
public:
  /// The device address of a buffer, which is made when it is first named.
  virtual void *buffer(const BufferSpec &Spec) = 0;
  virtual Geometry configure(const void *Kernel, Threads Needed) = 0;

protected:
  ~Workload() = default;
};

enum Trait : unsigned {
  Plain = 0,
  /// Already optimised by hand; averaged apart from the plain kernels.
  Tuned = 1,
  /// The threads of a block work together, so one thread cannot run alone.
  Cooperative = 2,
  /// The parameters are __restrict__, so overlapping them is undefined.
  Restrict = 4
};

struct Problem {
  const char *Name;
  int N;
  int M = 0;
  /// Asks for indices that make each iteration depend on the one before.
  bool Conflicts = false;
};

struct Benchmark {
  const char *Name;
  unsigned Traits;
  std::vector<Problem> Problems;
  /// Launches the kernel once.
  void (*Launch)(Workload &W, int N, int M, bool Conflicts);
};

} // namespace gpuopt::bench

/// The one symbol that a build of the kernels exports.
extern "C" __attribute__((visibility("default")))
std::vector<gpuopt::bench::Benchmark> *
gpuoptBenchmarks();

#endif
