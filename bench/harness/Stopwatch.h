#ifndef GPUOPT_BENCH_HARNESS_STOPWATCH_H
#define GPUOPT_BENCH_HARNESS_STOPWATCH_H

#include "harness/CacheFlusher.h"
#include "harness/Experiment.h"

namespace gpuopt::bench {

struct Timing {
  double MedianMicroseconds = 0;
  /// The median distance of a sample from the median.
  double NoiseMicroseconds = 0;
};

/// Times kernels with GPU events, each sample from a cold L2 cache. It uses
/// no graphs, because a captured launch never runs one of gpuopt's variants.
class Stopwatch {
public:
  explicit Stopwatch(int Repetitions) : Repetitions(Repetitions) {}

  /// The kernel must have run once already, so that its code is loaded.
  Timing measure(Experiment &Data, const Benchmark &B) const;

private:
  double sampleSeconds(Experiment &Data, const Benchmark &B) const;

  int Repetitions;
  CacheFlusher Cache;
  Event Start = createEvent();
  Event Stop = createEvent();
};

} // namespace gpuopt::bench

#endif
