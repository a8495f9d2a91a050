// Adds up the time that an unmodified program's kernels take, which its wall
// time would hide behind CUDA's start-up. The driver loads this library through
// CUDA_INJECTION64_PATH. At exit it writes the total, in milliseconds, to the
// file named by GPUOPT_KERNEL_TIME_FILE.

#include <atomic>
#include <cstdlib>
#include <cupti.h>
#include <fstream>
#include <iomanip>

static std::atomic<uint64_t> Nanoseconds;

static void CUPTIAPI provideBuffer(uint8_t **Buffer, size_t *Size,
                                   size_t *MaxRecords) {
  *Size = 1 << 20;
  *Buffer = static_cast<uint8_t *>(std::malloc(*Size));
  *MaxRecords = 0;
}

static void CUPTIAPI addKernels(CUcontext, uint32_t, uint8_t *Buffer, size_t,
                                size_t Used) {
  CUpti_Activity *Record = nullptr;
  while (cuptiActivityGetNextRecord(Buffer, Used, &Record) == CUPTI_SUCCESS) {
    const auto *Kernel =
        reinterpret_cast<const CUpti_ActivityKernel9 *>(Record);
    if (Record->kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL &&
        Kernel->end > Kernel->start)
      Nanoseconds += Kernel->end - Kernel->start;
  }
  std::free(Buffer);
}

static void writeTotal() {
  cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED);
  if (const char *Path = std::getenv("GPUOPT_KERNEL_TIME_FILE"))
    std::ofstream(Path) << std::fixed << std::setprecision(3)
                        << Nanoseconds / 1e6 << '\n';
}

// NOLINTNEXTLINE(readability-identifier-naming): the driver fixes the name.
extern "C" int InitializeInjection() {
  return cuptiActivityRegisterCallbacks(provideBuffer, addKernels) ==
             CUPTI_SUCCESS &&
         cuptiActivityEnable(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) ==
             CUPTI_SUCCESS &&
         std::atexit(writeTotal) == 0;
}
