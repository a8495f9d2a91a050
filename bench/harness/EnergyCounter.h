#ifndef GPUOPT_BENCH_HARNESS_ENERGYCOUNTER_H
#define GPUOPT_BENCH_HARNESS_ENERGYCOUNTER_H

#include <chrono>
#include <stdexcept>

namespace gpuopt::bench {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// Says why NVML cannot tell the energy.
struct NvmlError : std::runtime_error {
  using runtime_error::runtime_error;
};

/// NVML's count of the energy that a whole GPU has used. NVML comes with the
/// driver, so it is loaded at run time. Every failure is an NvmlError.
class EnergyCounter {
public:
  /// NVML numbers the GPUs in its own way, so the bus names the device.
  explicit EnergyCounter(const char *PciBusId);

  /// Blocks while it measures the mean power over at least Window.
  double meanWatts(Seconds Window) const;

private:
  struct Reading {
    Clock::time_point Time;
    double Joules;
  };

  template <typename... Ts> void call(const char *Name, Ts... Arguments) const;
  Reading read() const;
  Reading nextUpdate() const;

  void *Library;
  void *Device = nullptr;
};

} // namespace gpuopt::bench

#endif
