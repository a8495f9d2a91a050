//===- MockDriver.h - CUDA, as far as the runtime uses it -------*- C++ -*-===//
//
// Defines the CUDA runtime's functions, through which lib/Runtime finds the
// driver's. A kernel's stub is its name, and all kernels share one module.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_TEST_UNIT_MOCKDRIVER_H
#define GPUOPT_TEST_UNIT_MOCKDRIVER_H

#include "gpuopt/Runtime/Driver.h"
#include <cstring>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace gpuopt::test {

struct MockDriver {
  using Handle = runtime::Handle;
  static constexpr int Failure = 999;

  struct Function {
    std::string Name;
    unsigned long long Context = 0;
    bool Loaded = false;
    std::map<int, int> Attributes = {{runtime::MaxThreadsPerBlock, 1024},
                                     {runtime::MaxDynamicSharedBytes, 1024}};
    int CacheConfig = 0;
  };

  struct Launch {
    const Function *Kernel;
    runtime::Shape Shape;
    unsigned SharedBytes;
    Handle Stream;
    /// The first 32 bits of each of ArgumentCount.
    std::vector<uint32_t> Arguments;
  };

  /// The one in the current context.
  Function &function(const std::string &Name) {
    Function &F = Functions[{Context, Name}];
    F.Name = Name;
    F.Context = Context;
    return F;
  }

  Handle contextHandle() { return &function("the context"); }

  /// Most uses of a function load it.
  Function &load(Function &F) {
    if (!std::exchange(F.Loaded, true))
      Loads.push_back(F.Name);
    return F;
  }

  int reject(const std::string &Name) {
    Rejected.push_back(Name);
    return Failure;
  }

  /// Records a call, and returns its status.
  int enter(const std::string &Name) {
    Calls.push_back(Name);
    return Failing.count(Name) ? Failure : 0;
  }

  unsigned long long Context = 1;
  /// The CUDA runtime makes the context current.
  bool IsCurrent = true;
  /// After a reset, until the CUDA runtime replaces it.
  bool IsDestroyed = false;
  int SMs = 100;
  int Version = runtime::Driver::Version;
  bool FromMalloc = true;
  /// What the events around a launch of each function measure.
  std::map<std::string, float> Milliseconds;
  int LastError = 0;
  int CaptureMode = 0;
  unsigned ArgumentCount = 0;
  std::vector<std::string> Symbols;
  std::vector<runtime::Interval> Allocations;
  std::set<Handle> Capturing;
  /// Streams of another context.
  std::set<Handle> Foreign;
  std::set<std::string> Failing;
  /// The calls that failed by the caller's fault.
  std::vector<std::string> Rejected;
  std::vector<std::string> Loads;
  std::vector<std::string> Calls;
  std::vector<Launch> Launches;
  std::map<std::pair<unsigned long long, std::string>, Function> Functions;
};

inline MockDriver Mock;

/// Makes the entry point \p Name, which runs \p Body unless it is to fail.
template <typename BodyT, typename... ArgumentTs>
std::pair<const std::string, void *>
entryPoint(int (*runtime::Driver::*)(ArgumentTs...), const char *Name,
           BodyT Body) {
  static const std::pair<const char *, BodyT> Kept(Name, Body);
  int (*Entry)(ArgumentTs...) = [](ArgumentTs... Arguments) {
    if (int Status = Mock.enter(Kept.first))
      return Status;
    if constexpr (std::is_void_v<std::invoke_result_t<BodyT, ArgumentTs...>>)
      return Kept.second(Arguments...), 0;
    else
      return Kept.second(Arguments...) ? 0 : Mock.reject(Kept.first);
  };
  return {Name, reinterpret_cast<void *>(Entry)};
}

inline MockDriver::Function &functionAt(runtime::Handle H) {
  return *static_cast<MockDriver::Function *>(H);
}

inline MockDriver::Function &loaded(runtime::Handle H) {
  return Mock.load(functionAt(H));
}

inline std::map<std::string, void *> entryPoints() {
  using namespace runtime;
#define ENTRY(Name, ...) entryPoint(&Driver::Name, "cu" #Name, __VA_ARGS__)
  return {
      ENTRY(CtxGetCurrent,
            [](Handle *Context) {
              *Context = Mock.IsCurrent ? Mock.contextHandle() : nullptr;
            }),
      ENTRY(CtxGetId,
            [](Handle, ContextId *Id) {
              *Id = Mock.Context;
              return Mock.IsCurrent && !Mock.IsDestroyed;
            }),
      ENTRY(CtxGetLimit, [](size_t *Value, int) { *Value = 1024; }),
      ENTRY(CtxGetDevice, [](int *Device) { *Device = 0; }),
      ENTRY(DeviceGetAttribute,
            [](int *Value, int Attribute, int) {
              *Value = Mock.SMs;
              return Attribute == MultiprocessorCount;
            }),
      ENTRY(FuncGetName, [](const char **Name,
                            Handle F) { *Name = functionAt(F).Name.c_str(); }),
      ENTRY(FuncGetAttribute,
            [](int *Value, int Attribute, Handle F) {
              *Value = loaded(F).Attributes[Attribute];
            }),
      ENTRY(FuncSetAttribute,
            [](Handle F, int Attribute, int Value) {
              loaded(F).Attributes[Attribute] = Value;
            }),
      ENTRY(FuncSetCacheConfig,
            [](Handle F, int Config) { loaded(F).CacheConfig = Config; }),
      ENTRY(FuncIsLoaded,
            [](int *Loaded, Handle F) { *Loaded = functionAt(F).Loaded; }),
      ENTRY(FuncLoad, [](Handle F) { loaded(F); }),
      ENTRY(KernelGetName,
            [](const char **Name, Handle Kernel) {
              *Name = static_cast<const char *>(Kernel);
            }),
      ENTRY(KernelGetLibrary,
            [](Handle *Library, Handle) { *Library = &Mock; }),
      ENTRY(LibraryGetModule, [](Handle *Module, Handle) { *Module = &Mock; }),
      ENTRY(ModuleGetFunctionCount,
            [](unsigned *Count, Handle) { *Count = Mock.Symbols.size(); }),
      ENTRY(ModuleEnumerateFunctions,
            [](Handle *Functions, unsigned Count, Handle) {
              for (unsigned F = 0; F != Count; ++F)
                Functions[F] = &Mock.function(Mock.Symbols.at(F));
            }),
      // Like the driver's, this succeeds with zeros for an unknown address.
      ENTRY(PointerGetAttributes,
            [](unsigned Count, const int *Attributes, void **Values,
               int64_t Address) {
              Interval Found = {0, -1};
              for (Interval A : Mock.Allocations)
                if (A.Low <= Address && Address <= A.High)
                  Found = A;
              for (unsigned I = 0; I != Count; ++I)
                if (Attributes[I] == IsFromMalloc)
                  *static_cast<unsigned *>(Values[I]) = Mock.FromMalloc;
                else if (Attributes[I] == RangeStartAddress ||
                         Attributes[I] == RangeSize)
                  *static_cast<int64_t *>(Values[I]) =
                      Attributes[I] == RangeSize ? Found.High - Found.Low + 1
                                                 : Found.Low;
            }),
      ENTRY(StreamGetCtx,
            [](Handle Stream, Handle *Context) {
              *Context =
                  Mock.Foreign.count(Stream) ? Stream : Mock.contextHandle();
            }),
      ENTRY(StreamIsCapturing,
            [](Handle Stream, int *Status) {
              *Status = Mock.Capturing.count(Stream);
            }),
      ENTRY(ThreadExchangeStreamCaptureMode,
            [](int *Mode) { std::swap(*Mode, Mock.CaptureMode); }),
      ENTRY(EventCreate, [](Handle *Event, unsigned) { *Event = &Mock; }),
      ENTRY(EventDestroy, [](Handle) {}),
      ENTRY(EventRecord, [](Handle, Handle) {}),
      ENTRY(EventQuery, [](Handle) {}),
      ENTRY(EventElapsedTime,
            [](float *Time, Handle, Handle) {
              *Time = Mock.Milliseconds[Mock.Launches.back().Kernel->Name];
            }),
      ENTRY(LaunchKernel,
            [](Handle F, unsigned GridX, unsigned GridY, unsigned GridZ,
               unsigned BlockX, unsigned BlockY, unsigned BlockZ,
               unsigned SharedBytes, Handle Stream, void **Arguments, void **) {
              if (std::map<int, int> &Limits = loaded(F).Attributes;
                  functionAt(F).Context != Mock.Context ||
                  Mock.Foreign.count(Stream) ||
                  int(BlockX * BlockY * BlockZ) > Limits[MaxThreadsPerBlock] ||
                  int(SharedBytes) > Limits[MaxDynamicSharedBytes])
                return false;
              std::vector<uint32_t> Values(Mock.ArgumentCount);
              for (uint32_t &Value : Values)
                std::memcpy(&Value, *Arguments++, sizeof(Value));
              Mock.Launches.push_back(
                  {&functionAt(F),
                   {{GridX, GridY, GridZ}, {BlockX, BlockY, BlockZ}},
                   SharedBytes,
                   Stream,
                   Values});
              return true;
            })};
#undef ENTRY
}

/// As a call of the CUDA runtime, which records its failure.
inline int enterRuntime(const std::string &Name) {
  int Status = Mock.enter(Name);
  Mock.LastError = Status ? Status : Mock.LastError;
  return Status;
}

extern "C" {
/// The mock offers nothing that copies or waits: other names are rejected.
[[gnu::used]] inline int
cudaGetDriverEntryPointByVersion(const char *Name, void **Function, unsigned,
                                 unsigned long long, int *) {
  static std::map<std::string, void *> Known = entryPoints();
  int (*Unknown)() = [] { return Mock.reject("an unknown function"); };
  *Function =
      Known.emplace(Name, reinterpret_cast<void *>(Unknown)).first->second;
  return enterRuntime("cudaGetDriverEntryPointByVersion");
}

[[gnu::used]] inline int cudaGetFuncBySymbol(void **Function,
                                             const void *Stub) {
  *Function = &Mock.load(Mock.function(static_cast<const char *>(Stub)));
  return enterRuntime("cudaGetFuncBySymbol");
}

[[gnu::used]] inline int cudaGetKernel(void **Kernel, const void *Stub) {
  *Kernel = const_cast<void *>(Stub);
  return enterRuntime("cudaGetKernel");
}

[[gnu::used]] inline int cudaDeviceGetStreamPriorityRange(int *, int *) {
  Mock.IsCurrent = true;
  Mock.IsDestroyed = false;
  return enterRuntime("cudaDeviceGetStreamPriorityRange");
}

[[gnu::used]] inline int cudaDriverGetVersion(int *Version) {
  *Version = Mock.Version;
  return 0;
}

[[gnu::used]] inline int cudaPeekAtLastError() { return Mock.LastError; }
[[gnu::used]] inline int cudaGetLastError() {
  return std::exchange(Mock.LastError, 0);
}
}

} // namespace gpuopt::test

#endif // GPUOPT_TEST_UNIT_MOCKDRIVER_H
