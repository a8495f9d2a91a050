//===- Driver.h - The parts of CUDA that the runtime calls ------*- C++ -*-===//
//
// They are declared here so that gpuopt builds without a toolkit. A unit test
// compares them with cuda.h. Every function returns zero on success.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_RUNTIME_DRIVER_H
#define GPUOPT_RUNTIME_DRIVER_H

#include "gpuopt/Runtime/Formulas.h"
#include <cstddef>
#include <optional>

namespace gpuopt::runtime {

/// A function, module, stream or event.
using Handle = void *;

enum FunctionAttribute : int {
  MaxThreadsPerBlock = 0,
  MaxDynamicSharedBytes = 8,
  PreferredCarveout = 9,
  RequiredClusterWidth = 11,
};
constexpr int MultiprocessorCount = 16;
constexpr int IsManaged = 8, RangeStartAddress = 11, RangeSize = 12;
/// Only such memory is capable of the legacy IPC.
constexpr int IsFromMalloc = 10;
constexpr int RelaxedCaptureMode = 2;
constexpr int NotReady = 600;
constexpr unsigned NonBlockingStream = 1;
constexpr uintptr_t PerThreadStream = 2;

struct Driver {
  /// The release whose signatures these are.
  static constexpr unsigned Version = 12040;

  int (*CtxGetId)(Handle Context, unsigned long long *Id);
  int (*CtxGetDevice)(int *Device);
  int (*DeviceGetAttribute)(int *Value, int Attribute, int Device);
  int (*FuncGetName)(const char **Name, Handle Function);
  int (*FuncGetModule)(Handle *Module, Handle Function);
  int (*FuncGetAttribute)(int *Value, FunctionAttribute, Handle Function);
  int (*FuncSetAttribute)(Handle Function, FunctionAttribute, int Value);
  int (*FuncLoad)(Handle Function);
  int (*ModuleGetFunction)(Handle *Function, Handle Module, const char *Name);
  int (*ModuleGetGlobal)(uint64_t *Address, size_t *Size, Handle Module,
                         const char *Name);
  int (*PointerGetAttributes)(unsigned Count, const int *Attributes,
                              void **Values, uint64_t Address);
  int (*StreamCreate)(Handle *Stream, unsigned Flags);
  int (*StreamDestroy)(Handle Stream);
  int (*StreamSynchronize)(Handle Stream);
  int (*StreamIsCapturing)(Handle Stream, int *Status);
  int (*ThreadExchangeStreamCaptureMode)(int *Mode);
  int (*MemcpyDtoHAsync)(void *To, uint64_t From, size_t Size, Handle Stream);
  int (*LaunchKernel)(Handle Function, unsigned GridX, unsigned GridY,
                      unsigned GridZ, unsigned BlockX, unsigned BlockY,
                      unsigned BlockZ, unsigned SharedBytes, Handle Stream,
                      void **Arguments, void **Extra);

  int (*EventCreate)(Handle *Event, unsigned Flags);
  int (*EventDestroy)(Handle Event);
  int (*EventRecord)(Handle Event, Handle Stream);
  int (*EventQuery)(Handle Event);
  int (*EventElapsedTime)(float *Milliseconds, Handle Start, Handle End);

  /// Null if the driver or the CUDA runtime is too old, or missing.
  static const Driver *get();
};

/// The function that \p Stub launches in the current context, which this
/// creates if need be; null on failure.
Handle functionOf(const void *Stub);

/// Knows only what cudaMalloc and cudaMallocManaged return.
std::optional<Interval> findAllocation(uint64_t Address);

/// Also true if the driver cannot tell.
bool isCapturing(Handle Stream);

/// While it lives, this thread's calls do not invalidate a capture elsewhere.
class RelaxedCapture {
public:
  RelaxedCapture() { exchange(); }
  RelaxedCapture(const RelaxedCapture &) = delete;
  ~RelaxedCapture() { exchange(); }

private:
  void exchange() { Driver::get()->ThreadExchangeStreamCaptureMode(&Mode); }

  int Mode = RelaxedCaptureMode;
};

} // namespace gpuopt::runtime

#endif // GPUOPT_RUNTIME_DRIVER_H
