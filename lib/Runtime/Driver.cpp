//===- Driver.cpp - The parts of CUDA that the runtime calls --------------===//

#include "gpuopt/Runtime/Driver.h"
#include "gpuopt/Runtime/Locks.h"

using namespace gpuopt::runtime;

// Weak, so that programs still link with a toolkit from before these.
extern "C" {
[[gnu::weak]] int cudaGetDriverEntryPointByVersion(const char *Name,
                                                   void **Function,
                                                   unsigned Version,
                                                   unsigned long long Flags,
                                                   int *Status);
[[gnu::weak]] int cudaGetFuncBySymbol(Handle *Function, const void *Stub);
[[gnu::weak]] int cudaGetKernel(Handle *Kernel, const void *Stub);
int cudaDeviceGetStreamPriorityRange(int *Least, int *Greatest);
int cudaDriverGetVersion(int *Version);
int cudaPeekAtLastError();
int cudaGetLastError();
}

/// Calls the CUDA runtime, and takes back the error that a failure records. One
/// that was there before is lost, but then the launch is about to replace it.
template <typename CallT> static bool succeedsQuietly(CallT Call) {
  bool WasClear = !cudaPeekAtLastError();
  if (!Call())
    return true;
  if (WasClear)
    cudaGetLastError();
  return false;
}

static bool resolve(Driver &D) {
  bool Found = true;
  auto Get = [&](auto &Function, const char *Name,
                 unsigned Version = Driver::Version) {
    constexpr unsigned LegacyStreamFlag = 1;
    void *Address = nullptr;
    Found = Found &&
            !cudaGetDriverEntryPointByVersion(Name, &Address, Version,
                                              LegacyStreamFlag, nullptr) &&
            Address;
    Function =
        reinterpret_cast<std::remove_reference_t<decltype(Function)>>(Address);
  };
  Get(D.CtxGetCurrent, "cuCtxGetCurrent");
  Get(D.CtxGetId, "cuCtxGetId");
  Get(D.CtxGetLimit, "cuCtxGetLimit");
  Get(D.CtxGetDevice, "cuCtxGetDevice");
  Get(D.DeviceGetAttribute, "cuDeviceGetAttribute");
  Get(D.FuncGetName, "cuFuncGetName");
  Get(D.FuncGetAttribute, "cuFuncGetAttribute");
  Get(D.FuncSetAttribute, "cuFuncSetAttribute");
  Get(D.FuncSetCacheConfig, "cuFuncSetCacheConfig");
  Get(D.FuncIsLoaded, "cuFuncIsLoaded");
  Get(D.FuncLoad, "cuFuncLoad");
  Get(D.KernelGetName, "cuKernelGetName");
  Get(D.KernelGetLibrary, "cuKernelGetLibrary");
  Get(D.LibraryGetModule, "cuLibraryGetModule");
  Get(D.ModuleGetFunctionCount, "cuModuleGetFunctionCount");
  Get(D.ModuleEnumerateFunctions, "cuModuleEnumerateFunctions");
  Get(D.PointerGetAttributes, "cuPointerGetAttributes");
  Get(D.StreamGetCtx, "cuStreamGetCtx", Driver::StreamGetCtxVersion);
  Get(D.StreamIsCapturing, "cuStreamIsCapturing");
  Get(D.ThreadExchangeStreamCaptureMode, "cuThreadExchangeStreamCaptureMode");
  Get(D.LaunchKernel, "cuLaunchKernel");
  Get(D.EventCreate, "cuEventCreate");
  Get(D.EventDestroy, "cuEventDestroy");
  Get(D.EventRecord, "cuEventRecord");
  Get(D.EventQuery, "cuEventQuery");
  Get(D.EventElapsedTime, "cuEventElapsedTime");
  return Found;
}

const Driver *Driver::get() {
  const std::optional<Driver> &Table =
      computeOnce([]() -> std::optional<Driver> {
        // Asking an older driver for these would replace the program's last
        // error.
        int Installed = 0;
        Driver D = {};
        bool Usable = cudaGetDriverEntryPointByVersion && cudaGetFuncBySymbol &&
                      cudaGetKernel && succeedsQuietly([&] {
                        return cudaDriverGetVersion(&Installed) ||
                               Installed < static_cast<int>(Version) ||
                               !resolve(D);
                      });
        return Usable ? std::optional(D) : std::nullopt;
      });
  return Table ? &*Table : nullptr;
}

Handle gpuopt::runtime::currentContext() {
  Handle Current = nullptr;
  return Driver::get()->CtxGetCurrent(&Current) ? nullptr : Current;
}

std::optional<ContextId> gpuopt::runtime::enterContext(Handle Stream) {
  // A new thread has no context, and after a reset the current one is invalid.
  // This is a cheap call that mends both, and a capture allows it.
  if (!succeedsQuietly(
          [] { return cudaDeviceGetStreamPriorityRange(nullptr, nullptr); }))
    return std::nullopt;
  const Driver &CUDA = *Driver::get();
  Handle Current = currentContext(), Owner = nullptr;
  ContextId Id = 0;
  bool IsDefault = reinterpret_cast<uintptr_t>(Stream) <= PerThreadStream;
  if (!Current || CUDA.CtxGetId(Current, &Id) ||
      (!IsDefault && (CUDA.StreamGetCtx(Stream, &Owner) || Owner != Current)))
    return std::nullopt;
  return Id;
}

Handle gpuopt::runtime::kernelOf(const void *Stub) {
  Handle Kernel = nullptr;
  return succeedsQuietly([&] { return cudaGetKernel(&Kernel, Stub); })
             ? Kernel
             : nullptr;
}

Handle gpuopt::runtime::functionOf(const void *Stub) {
  Handle Function = nullptr;
  return succeedsQuietly([&] { return cudaGetFuncBySymbol(&Function, Stub); })
             ? Function
             : nullptr;
}

std::optional<Interval> gpuopt::runtime::findAllocation(uint64_t Address) {
  constexpr int Attributes[] = {RangeStartAddress, RangeSize, IsManaged,
                                IsFromMalloc};
  uint64_t Start = 0, Size = 0;
  unsigned Managed = 0, FromMalloc = 0;
  void *Values[] = {&Start, &Size, &Managed, &FromMalloc};
  // An array that the program maps or registers itself may span several ranges.
  if (Driver::get()->PointerGetAttributes(4, Attributes, Values, Address) ||
      Address - Start >= Size || !(Managed || FromMalloc))
    return std::nullopt;
  return Interval{static_cast<int64_t>(Start),
                  static_cast<int64_t>(Start + Size - 1)};
}

bool gpuopt::runtime::isCapturing(Handle Stream) {
  int Status = 0;
  return Driver::get()->StreamIsCapturing(Stream, &Status) || Status;
}
