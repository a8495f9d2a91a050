#ifndef GPUOPT_BENCH_HARNESS_ENERGYMETER_H
#define GPUOPT_BENCH_HARNESS_ENERGYMETER_H

#include "harness/EnergyCounter.h"
#include "harness/Experiment.h"

#include <optional>
#include <variant>

namespace gpuopt::bench {

struct Energy {
  double JoulesPerRun;
  double MeanWatts;
};

/// Measures a kernel's energy while it is launched back to back, since one run
/// is far shorter than a step of the counter.
class EnergyMeter {
public:
  explicit EnergyMeter(Seconds Window) : Window(Window) {}

  /// OneRun is roughly how long the kernel takes.
  std::variant<Energy, NvmlError> measure(Experiment &Data, const Benchmark &B,
                                          Seconds OneRun);

private:
  Seconds Window;
  std::optional<EnergyCounter> Counter;
  /// Kept so that a counter that stands still is waited for only once.
  std::optional<NvmlError> Failure;
};

} // namespace gpuopt::bench

#endif
