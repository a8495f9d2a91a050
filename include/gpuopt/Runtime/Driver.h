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

/// A context, library, module, kernel, function, stream or event.
using Handle = void *;
/// Unlike a context's handle, this is not used again after a reset.
using ContextId = unsigned long long;

enum FunctionAttribute : int {
  MaxThreadsPerBlock = 0,
  LocalBytes = 3,
  MaxDynamicSharedBytes = 8,
  PreferredCarveout = 9,
  RequiredClusterWidth = 11,
  RequiredClusterHeight = 12,
  RequiredClusterDepth = 13,
  NonPortableClusterSize = 14,
  ClusterSchedulingPolicy = 15,
};
constexpr int StackSizeLimit = 0;
constexpr int MultiprocessorCount = 16;
constexpr int IsManaged = 8, RangeStartAddress = 11, RangeSize = 12;
/// Only such memory is capable of the legacy IPC.
constexpr int IsFromMalloc = 10;
constexpr int RelaxedCaptureMode = 2;
constexpr int NotReady = 600;
constexpr uintptr_t PerThreadStream = 2;

struct Driver {
  /// The first release that has all of these.
  static constexpr unsigned Version = 12050;
  /// In 12.5, this function gained a parameter.
  static constexpr unsigned StreamGetCtxVersion = 9020;

  int (*CtxGetCurrent)(Handle *Context);
  int (*CtxGetId)(Handle Context, ContextId *Id);
  int (*CtxGetLimit)(size_t *Value, int Limit);
  int (*CtxGetDevice)(int *Device);
  int (*DeviceGetAttribute)(int *Value, int Attribute, int Device);
  int (*FuncGetName)(const char **Name, Handle Function);
  int (*FuncGetAttribute)(int *Value, FunctionAttribute, Handle Function);
  int (*FuncSetAttribute)(Handle Function, FunctionAttribute, int Value);
  int (*FuncSetCacheConfig)(Handle Function, int Config);
  int (*FuncIsLoaded)(int *Loaded, Handle Function);
  int (*FuncLoad)(Handle Function);
  int (*KernelGetName)(const char **Name, Handle Kernel);
  int (*KernelGetLibrary)(Handle *Library, Handle Kernel);
  int (*LibraryGetModule)(Handle *Module, Handle Library);
  int (*ModuleGetFunctionCount)(unsigned *Count, Handle Module);
  int (*ModuleEnumerateFunctions)(Handle *Functions, unsigned Count,
                                  Handle Module);
  int (*PointerGetAttributes)(unsigned Count, const int *Attributes,
                              void **Values, uint64_t Address);
  int (*StreamGetCtx)(Handle Stream, Handle *Context);
  int (*StreamIsCapturing)(Handle Stream, int *Status);
  int (*ThreadExchangeStreamCaptureMode)(int *Mode);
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

/// Null if there is none. It may have been reset.
Handle currentContext();

/// Makes a context current as the CUDA runtime would for a launch, and returns
/// it unless \p Stream belongs to another.
std::optional<ContextId> enterContext(Handle Stream);

/// The kernel that \p Stub launches, in any context; null on failure.
Handle kernelOf(const void *Stub);

/// Loads the function that \p Stub launches in the current context; null on
/// failure.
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
