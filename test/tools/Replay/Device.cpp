//===- Device.cpp - The buffers of a case on the GPU ----------------------===//

#include "Replay/Device.h"
#include "llvm/ADT/STLExtras.h"
#include <dlfcn.h>

using namespace llvm;
using namespace gpuopt::test;

ExitOnError gpuopt::test::ExitOnErr("gpuopt-replay: error: ", 2);

enum CopyKind : int { HostToDevice = 1, DeviceToHost = 2 };

/// The plugin's runtime must prove what it did in the executor, whose buffers
/// lie far apart, even where a pointer or a range that it computes leaves them.
static constexpr unsigned WideMargin = 64 * 1024;

static void *Runtime;

/// Calls a function whose parameters have exactly the arguments' types.
template <typename Result, typename... Types>
static Result callRuntime(const char *Name, Types... Arguments) {
  void *Symbol = Runtime ? dlsym(Runtime, Name) : nullptr;
  if (!Symbol)
    ExitOnErr(
        createStringError(Twine("cannot use the CUDA runtime: ") + dlerror()));
  return reinterpret_cast<Result (*)(Types...)>(Symbol)(Arguments...);
}

void gpuopt::test::checkCuda(int Status, StringRef Call) {
  if (Status != 0)
    ExitOnErr(createStringError(
        Call + ": " + callRuntime<const char *>("cudaGetErrorName", Status)));
}

template <typename... Types>
static void cuda(const char *Name, Types... Arguments) {
  checkCuda(callRuntime<int>(Name, Arguments...), Name);
}

static uint64_t allocate(size_t Size) {
  uint64_t Start = 0;
  cuda("cudaMalloc", &Start, std::max<size_t>(Size, 1));
  return Start;
}

void gpuopt::test::startCuda(const std::string &Path) {
  Runtime = dlopen(Path.c_str(), RTLD_NOW);
  // Never freed, so the driver keeps the pages that small buffers come from.
  allocate(1);
}

DeviceBuffers::DeviceBuffers(const Launch &L, bool Tight)
    : L(L), Margin(Tight ? 0 : WideMargin) {
  for (const Buffer &B : L.Buffers)
    Addresses[B.Name] =
        allocate(B.Skew + B.size() + 2 * Margin) + Margin + B.Skew;
  for (const Buffer &B : L.Buffers)
    ExitOnErr(fill(B, Addresses, Initial.emplace_back(B.size()).data()));
}

DeviceBuffers::~DeviceBuffers() {
  for (const Buffer &B : L.Buffers)
    cuda("cudaFree", Addresses.lookup(B.Name) - B.Skew - Margin);
}

void DeviceBuffers::reset() const {
  for (auto [B, Data] : zip_equal(L.Buffers, Initial))
    if (!Data.empty())
      cuda("cudaMemcpy", Addresses.lookup(B.Name), Data.data(), Data.size(),
           HostToDevice);
  // The plugin's runtime may leave variants unloaded while the GPU is busy.
  cuda("cudaDeviceSynchronize");
}

std::vector<Bytes> DeviceBuffers::read() const {
  cuda("cudaDeviceSynchronize");
  std::vector<Bytes> Contents;
  for (const Buffer &B : L.Buffers)
    if (Bytes &Data = Contents.emplace_back(B.size()); !Data.empty())
      cuda("cudaMemcpy", Data.data(), Addresses.lookup(B.Name), Data.size(),
           DeviceToHost);
  return Contents;
}
