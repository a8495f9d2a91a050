// What a file of kernels uses to define its benchmarks.

#ifndef GPUOPT_BENCH_HARNESS_DEFINE_CUH
#define GPUOPT_BENCH_HARNESS_DEFINE_CUH

#include "harness/Benchmark.h"

#include <cuda_fp16.h>
#include <type_traits>

namespace gpuopt::bench {

template <typename T> constexpr Scalar scalarKind() {
  if constexpr (std::is_same_v<T, unsigned char>)
    return Scalar::Byte;
  else if constexpr (std::is_same_v<T, __half>)
    return Scalar::Half;
  else if constexpr (std::is_same_v<T, int> || std::is_same_v<T, unsigned>)
    return Scalar::Word;
  else if constexpr (std::is_same_v<T, float>)
    return Scalar::Float;
  else {
    static_assert(std::is_same_v<T, double>, "no random values of this type");
    return Scalar::Double;
  }
}

template <typename T, typename Field>
T *randomBuffer(Workload &W, const char *Name, Role Use, size_t Count,
                Range Values) {
  return static_cast<T *>(
      W.buffer({Name, Use, scalarKind<Field>(), sizeof(T), Count, Values, {}}));
}

/// Random data that the kernel reads. A struct names the type of its fields.
template <typename T, typename Field = T>
T *input(Workload &W, const char *Name, size_t Count, Range Values = {}) {
  return randomBuffer<T, Field>(W, Name, Role::Input, Count, Values);
}

/// Random data that the kernel updates or overwrites.
template <typename T, typename Field = T>
T *output(Workload &W, const char *Name, size_t Count, Range Values = {}) {
  return randomBuffer<T, Field>(W, Name, Role::Output, Count, Values);
}

/// Random indices below Bound.
template <typename T>
T *indices(Workload &W, const char *Name, size_t Count, int Bound) {
  return randomBuffer<T, T>(W, Name, Role::Structure, Count,
                            {0, static_cast<double>(Bound)});
}

/// A read-only table whose I-th entry is Entry(I).
template <typename F>
auto *table(Workload &W, const char *Name, int Count, F Entry) {
  using T = decltype(Entry(0));
  BufferSpec Spec{Name, Role::Structure, Scalar::Byte, sizeof(T),
                  size_t(Count)};
  Spec.Generate = [&](void *Host) {
    for (int I = 0; I < Count; ++I)
      static_cast<T *>(Host)[I] = Entry(I);
  };
  return static_cast<T *>(W.buffer(Spec));
}

template <auto Kernel, typename... Ts>
void launch(Workload &W, Threads Needed, Ts... Arguments) {
  Geometry G = W.configure(reinterpret_cast<const void *>(Kernel), Needed);
  Kernel<<<G.Grid, G.Block>>>(Arguments...);
}

/// The threads of a grid-stride kernel: enough to fill a large GPU.
constexpr int ResidentThreads = 256 * 1024;

struct Registration {
  explicit Registration(const Benchmark &B) {
    gpuoptBenchmarks()->push_back(B);
  }
};

} // namespace gpuopt::bench

/// Defines a benchmark from its name, traits and problems. The body that
/// follows launches one kernel, given W and the problem's N, M and Conflicts.
/// The checks also run it with small odd and even sizes, and with any block.
#define GPUOPT_BENCHMARK(NAME, TRAITS, ...)                                    \
  static void NAME##Launch(Workload &, int, int, bool);                        \
  static const Registration NAME##Registration(                                \
      {#NAME, TRAITS, {__VA_ARGS__}, NAME##Launch});                           \
  static void NAME##Launch(Workload &W, int N, [[maybe_unused]] int M,         \
                           [[maybe_unused]] bool Conflicts)

#endif
