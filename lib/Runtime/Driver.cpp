//===- Driver.cpp - The parts of CUDA that the runtime calls --------------===//

#include "gpuopt/Runtime/Driver.h"
#include <pthread.h>

using namespace gpuopt::runtime;

// Weak, so that programs still link with a toolkit from before these.
extern "C" {
[[gnu::weak]] int cudaGetDriverEntryPointByVersion(const char *Name,
                                                   void **Function,
                                                   unsigned Version,
                                                   unsigned long long Flags,
                                                   int *Status);
[[gnu::weak]] int cudaGetFuncBySymbol(Handle *Function, const void *Stub);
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
  auto Get = [&](auto &Function, const char *Name) {
    constexpr unsigned LegacyStreamFlag = 1;
    void *Address = nullptr;
    Found = Found &&
            !cudaGetDriverEntryPointByVersion(Name, &Address, Driver::Version,
                                              LegacyStreamFlag, nullptr) &&
            Address;
    Function =
        reinterpret_cast<std::remove_reference_t<decltype(Function)>>(Address);
  };
  Get(D.CtxGetId, "cuCtxGetId");
  Get(D.CtxGetDevice, "cuCtxGetDevice");
  Get(D.DeviceGetAttribute, "cuDeviceGetAttribute");
  Get(D.FuncGetName, "cuFuncGetName");
  Get(D.FuncGetModule, "cuFuncGetModule");
  Get(D.FuncGetAttribute, "cuFuncGetAttribute");
  Get(D.FuncSetAttribute, "cuFuncSetAttribute");
  Get(D.FuncLoad, "cuFuncLoad");
  Get(D.ModuleGetFunction, "cuModuleGetFunction");
  Get(D.ModuleGetGlobal, "cuModuleGetGlobal");
  Get(D.PointerGetAttributes, "cuPointerGetAttributes");
  Get(D.StreamCreate, "cuStreamCreate");
  Get(D.StreamDestroy, "cuStreamDestroy");
  Get(D.StreamSynchronize, "cuStreamSynchronize");
  Get(D.StreamIsCapturing, "cuStreamIsCapturing");
  Get(D.ThreadExchangeStreamCaptureMode, "cuThreadExchangeStreamCaptureMode");
  Get(D.MemcpyDtoHAsync, "cuMemcpyDtoHAsync");
  Get(D.LaunchKernel, "cuLaunchKernel");
  Get(D.EventCreate, "cuEventCreate");
  Get(D.EventDestroy, "cuEventDestroy");
  Get(D.EventRecord, "cuEventRecord");
  Get(D.EventQuery, "cuEventQuery");
  Get(D.EventElapsedTime, "cuEventElapsedTime");
  return Found;
}

const Driver *Driver::get() {
  static Driver Table;
  static bool Usable;
  static pthread_once_t Once = PTHREAD_ONCE_INIT;
  pthread_once(&Once, [] {
    Usable = cudaGetDriverEntryPointByVersion && cudaGetFuncBySymbol &&
             succeedsQuietly([] { return !resolve(Table); });
  });
  return Usable ? &Table : nullptr;
}

Handle gpuopt::runtime::functionOf(const void *Stub) {
  Handle Function = nullptr;
  return succeedsQuietly([&] { return cudaGetFuncBySymbol(&Function, Stub); })
             ? Function
             : nullptr;
}

std::optional<Interval> gpuopt::runtime::findAllocation(uint64_t Address) {
  // These give the whole reserved range, which may span several mappings.
  constexpr int Attributes[] = {RangeStartAddress, RangeSize};
  uint64_t Start = 0, Size = 0;
  void *Values[] = {&Start, &Size};
  if (Driver::get()->PointerGetAttributes(2, Attributes, Values, Address) ||
      Address - Start >= Size)
    return std::nullopt;
  return Interval{static_cast<int64_t>(Start),
                  static_cast<int64_t>(Start + Size - 1)};
}

bool gpuopt::runtime::isCapturing(Handle Stream) {
  int Status = 0;
  return Driver::get()->StreamIsCapturing(Stream, &Status) || Status;
}
