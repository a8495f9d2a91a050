#ifndef GPUOPT_BENCH_HARNESS_STOPWATCH_H
#define GPUOPT_BENCH_HARNESS_STOPWATCH_H

#include "harness/Experiment.h"

namespace gpuopt::bench {

struct Timing {
  double MedianMicroseconds = 0;
  /// The median distance of a sample from the median.
  double NoiseMicroseconds = 0;
};

/// Times kernels with GPU events, each sample from a cold L2 cache.
class Stopwatch {
public:
  explicit Stopwatch(int Repetitions);

  /// The kernel must have run once already, so that its code is loaded.
  Timing measure(Experiment &Data, const Benchmark &B) const;

private:
  using Event = std::unique_ptr<CUevent_st, decltype(&cudaEventDestroy)>;
  static Event createEvent();
  double sampleSeconds(Experiment &Data, const Benchmark &B) const;

  int Repetitions;
  size_t FlushBytes;
  DeviceMemory FlushData;
  DeviceMemory FlushHash = allocate(sizeof(uint64_t));
  Event Start = createEvent();
  Event Stop = createEvent();
};

} // namespace gpuopt::bench

#endif
