// Stands in for NVML. A device's bus ID says how it behaves.

#include <chrono>
#include <string_view>

using namespace std::chrono_literals;

namespace {
enum Status { Success = 0, NotSupported = 3, NotFound = 6 };
} // namespace

extern "C" {
Status nvmlInit_v2() { return Success; } // NOLINT(*-identifier-naming)

// NOLINTNEXTLINE(*-identifier-naming)
Status nvmlDeviceGetHandleByPciBusId_v2(const char *Id, const char **Device) {
  *Device = Id;
  return std::string_view(Id) == "absent" ? NotFound : Success;
}

Status nvmlDeviceGetTotalEnergyConsumption(const char *Device,
                                           unsigned long long *Millijoules) {
  auto Steps = std::chrono::steady_clock::now().time_since_epoch() / 100ms;
  *Millijoules = std::string_view(Device) == "stuck" ? 1 : Steps * 30'000;
  return std::string_view(Device) == "old" ? NotSupported : Success;
}

const char *nvmlErrorString(Status Error) {
  return Error == NotFound ? "Not Found" : "Not Supported";
}
}
