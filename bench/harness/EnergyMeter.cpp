#include "harness/EnergyMeter.h"

#include <future>

using namespace std::chrono_literals;

namespace gpuopt::bench {

static std::string pciBusId() {
  char Id[32];
  check(cudaDeviceGetPCIBusId(Id, sizeof(Id), 0));
  return Id;
}

/// Launches the kernel until Watts is known, and returns the time for each run.
static Seconds keepBusy(Experiment &Data, const Benchmark &B, Seconds OneRun,
                        const std::future<double> &Watts) {
  // With two short batches queued, the GPU neither waits nor runs on for long.
  const int BatchSize = 1 + static_cast<int>(2ms / (OneRun + 1us));
  Event Newer = createEvent();
  Event Older = createEvent();
  int64_t Runs = 0;
  Clock::time_point Start = Clock::now();
  do {
    for (int I = 0; I < BatchSize; ++I, ++Runs)
      check(Data.launch(B, Blocks::Usual));
    check(cudaEventRecord(Newer.get()));
    check(cudaEventSynchronize(Older.get()));
    std::swap(Newer, Older);
  } while (Watts.wait_for(0s) != std::future_status::ready);
  check(cudaDeviceSynchronize());
  return Seconds(Clock::now() - Start) / Runs;
}

std::variant<Energy, NvmlError>
EnergyMeter::measure(Experiment &Data, const Benchmark &B, Seconds OneRun) {
  if (Failure)
    return *Failure;
  try {
    if (!Counter)
      Counter.emplace(pciBusId().c_str());
    // NVML can take milliseconds to answer, which would leave the GPU idle.
    std::future<double> Watts = std::async(
        std::launch::async, [this] { return Counter->meanWatts(Window); });
    Seconds Period = keepBusy(Data, B, OneRun, Watts);
    double MeanWatts = Watts.get();
    return Energy{MeanWatts * Period.count(), MeanWatts};
  } catch (const NvmlError &Error) {
    return Failure.emplace(Error);
  }
}

} // namespace gpuopt::bench
