#include "harness/EnergyCounter.h"

#include <dlfcn.h>
#include <string>
#include <thread>

using namespace std::chrono_literals;

namespace gpuopt::bench {

/// The counter moves in steps, 20 to 100 ms apart.
constexpr auto LongestStep = 100ms;

/// For a result of dlopen or dlsym.
static void *require(void *Loaded) {
  if (!Loaded)
    throw NvmlError(dlerror());
  return Loaded;
}

template <typename F> static F *lookUp(void *Library, const char *Name) {
  return reinterpret_cast<F *>(require(dlsym(Library, Name)));
}

template <typename... Ts>
void EnergyCounter::call(const char *Name, Ts... Arguments) const {
  if (int Status = lookUp<int(Ts...)>(Library, Name)(Arguments...))
    throw NvmlError(
        std::string(Name) + ": " +
        lookUp<const char *(int)>(Library, "nvmlErrorString")(Status));
}

EnergyCounter::EnergyCounter(const char *PciBusId)
    : Library(require(dlopen("libnvidia-ml.so.1", RTLD_NOW | RTLD_LOCAL))) {
  call("nvmlInit_v2");
  call("nvmlDeviceGetHandleByPciBusId_v2", PciBusId, &Device);
}

EnergyCounter::Reading EnergyCounter::read() const {
  unsigned long long Millijoules = 0;
  call("nvmlDeviceGetTotalEnergyConsumption", Device, &Millijoules);
  return {Clock::now(), Millijoules / 1e3};
}

/// Only a reading that has just changed is known to belong to its time.
EnergyCounter::Reading EnergyCounter::nextUpdate() const {
  Reading Old = read();
  while (true) {
    Reading New = read();
    if (New.Joules > Old.Joules)
      return New;
    if (New.Time - Old.Time > 10 * LongestStep)
      throw NvmlError("the energy counter does not advance");
    std::this_thread::sleep_for(200us);
  }
}

double EnergyCounter::meanWatts(Seconds Window) const {
  // The sensor lags behind a load that has only just begun.
  std::this_thread::sleep_for(LongestStep);
  Reading First = nextUpdate();
  Reading Last = nextUpdate();
  while (Last.Time - First.Time < Window)
    Last = nextUpdate();
  return (Last.Joules - First.Joules) / Seconds(Last.Time - First.Time).count();
}

} // namespace gpuopt::bench
