//===- gpuopt-replay.cpp - Run exported cases on a GPU --------------------===//
//
// Needs only the NVIDIA driver at run time, and no CUDA toolkit to build.
//
//===----------------------------------------------------------------------===//

#include "Case/Export.h"
#include "Case/Values.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"
#include <dlfcn.h>

using namespace llvm;
using namespace gpuopt::test;

static cl::OptionCategory Category("gpuopt-replay options");
static cl::opt<std::string>
    Folder(cl::Positional, cl::Required,
           cl::desc("<folder from gpuopt-fuzz -export>"), cl::cat(Category));
static cl::opt<unsigned>
    Sample("sample", cl::desc("Run only this many cases, evenly spread"),
           cl::cat(Category));
static cl::opt<std::string>
    OnlyKernel("kernel", cl::desc("Run only the cases of this kernel"),
               cl::cat(Category));

static ExitOnError ExitOnErr("gpuopt-replay: error: ", 2);

using Handle = void *;
using DevicePointer = uint64_t;
using Bytes = std::vector<uint8_t>;

static void *findInDriver(const char *Name) {
  static void *Driver = dlopen("libcuda.so.1", RTLD_NOW);
  void *Symbol = Driver ? dlsym(Driver, Name) : nullptr;
  if (!Symbol)
    ExitOnErr(
        createStringError(Twine("cannot use the CUDA driver: ") + dlerror()));
  return Symbol;
}

/// Calls a driver function whose parameters have exactly the arguments' types.
/// Any error is fatal, as a kernel's fault leaves the context unusable.
template <typename... Types>
static void cuda(const char *Name, Types... Arguments) {
  int Status =
      reinterpret_cast<int (*)(Types...)>(findInDriver(Name))(Arguments...);
  if (Status == 0)
    return;
  const char *Text = nullptr;
  reinterpret_cast<int (*)(int, const char **)>(findInDriver("cuGetErrorName"))(
      Status, &Text);
  ExitOnErr(
      createStringError(Twine(Name) + ": " + (Text ? Text : "unknown error")));
}

static DevicePointer allocate(size_t Size) {
  DevicePointer Start = 0;
  cuda("cuMemAlloc_v2", &Start, std::max<size_t>(Size, 1));
  return Start;
}

static void createContext() {
  int Device = 0;
  Handle Context = nullptr;
  cuda("cuInit", 0U);
  cuda("cuDeviceGet", &Device, 0);
  cuda("cuDevicePrimaryCtxRetain", &Context, Device);
  cuda("cuCtxSetCurrent", Context);
  // Never freed, so the driver keeps the pages that small buffers come from.
  allocate(1);
}

static Handle findKernel(const std::string &Cubin, const std::string &Name) {
  static StringMap<Handle> Modules;
  Handle &Module = Modules[Cubin];
  if (!Module)
    cuda("cuModuleLoad", &Module, Cubin.c_str());
  Handle Kernel = nullptr;
  cuda("cuModuleGetFunction", &Kernel, Module, Name.c_str());
  return Kernel;
}

/// Generated kernels take only integers, pointers and structs of 64-bit ones.
/// The driver reads as many low bytes of an integer as its parameter has.
static Bytes encodeArgument(const Argument &Fields,
                            const AddressMap &Addresses) {
  const ElementType &Word = *ElementType::find("i64");
  Bytes Encoded(Fields.size() * Word.Size);
  for (auto [Number, Field] : enumerate(Fields))
    ExitOnErr(encode(Field, Word, Addresses, &Encoded[Number * Word.Size]));
  return Encoded;
}

/// Returns what each buffer holds after \p Kernel has run.
static std::vector<Bytes> run(Handle Kernel, const Launch &L,
                              const AddressMap &Addresses) {
  std::vector<Bytes> Buffers;
  for (const Buffer &B : L.Buffers) {
    Bytes &Data = Buffers.emplace_back(B.size());
    ExitOnErr(fill(B, Addresses, Data.data()));
    if (!Data.empty())
      cuda("cuMemcpyHtoD_v2", Addresses.lookup(B.Name), Data.data(),
           Data.size());
  }
  SmallVector<Bytes> Arguments;
  for (const Argument &Fields : L.Arguments)
    Arguments.push_back(encodeArgument(Fields, Addresses));
  SmallVector<void *> Pointers;
  for (Bytes &Encoded : Arguments)
    Pointers.push_back(Encoded.data());

  cuda("cuLaunchKernel", Kernel, L.Grid[0], L.Grid[1], L.Grid[2], L.Block[0],
       L.Block[1], L.Block[2], L.SharedBytes, /*Stream=*/Handle(),
       Pointers.data(), /*Extra=*/Handle());
  cuda("cuCtxSynchronize");
  for (auto [B, Data] : zip_equal(L.Buffers, Buffers))
    if (!Data.empty())
      cuda("cuMemcpyDtoH_v2", Data.data(), Addresses.lookup(B.Name),
           Data.size());
  return Buffers;
}

static Error compareBuilds(StringRef Module, const Launch &L) {
  // An allocation for each buffer shows compute-sanitizer where it ends.
  AddressMap Addresses;
  for (const Buffer &B : L.Buffers)
    Addresses[B.Name] = allocate(B.Skew + B.size()) + B.Skew;
  std::vector<Bytes> Results[2];
  for (Build Which : {Before, After}) {
    std::string Cubin = buildFile(Folder + "/" + Module, Which, "cubin");
    std::string Banner;
    raw_string_ostream(Banner)
        << "gpuopt-replay: error: in " << Cubin << ": " << L << "\n  ";
    ExitOnErr.setBanner(Banner);
    Results[Which] = run(findKernel(Cubin, L.Kernel), L, Addresses);
  }
  for (const Buffer &B : L.Buffers)
    cuda("cuMemFree_v2", Addresses.lookup(B.Name) - B.Skew);

  for (auto [B, Expected, Actual] :
       zip_equal(L.Buffers, Results[Before], Results[After]))
    if (Error E =
            compareElements(B.Name, *B.Type, Expected, Actual, /*Tolerance=*/0))
      return E;
  return Error::success();
}

static std::vector<std::pair<std::string, Launch>> readCases() {
  std::string Path = Folder + "/" + IndexFile.str();
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    ExitOnErr(createFileError(Path, File.getError()));
  SmallVector<StringRef> Lines;
  (*File)->getBuffer().split(Lines, '\n', -1, /*KeepEmpty=*/false);
  std::vector<std::pair<std::string, Launch>> Cases;
  for (StringRef Line : Lines) {
    auto [Module, Text] = Line.split(' ');
    for (Launch &L : ExitOnErr(parseLaunches(Text)))
      if (OnlyKernel.empty() || L.Kernel == OnlyKernel)
        Cases.emplace_back(Module, std::move(L));
  }
  if (Cases.empty())
    ExitOnErr(createStringError("no cases to run"));
  return Cases;
}

int main(int Argc, char **Argv) {
  cl::HideUnrelatedOptions(Category);
  cl::ParseCommandLineOptions(
      Argc, Argv, "Compares two builds of generated kernels on a GPU\n");
  auto Cases = readCases();
  size_t Count = Sample ? std::min<size_t>(Sample, Cases.size()) : Cases.size();
  createContext();
  unsigned Failed = 0;
  for (size_t Number = 0; Number < Count; ++Number) {
    const auto &[Module, L] = Cases[Number * Cases.size() / Count];
    if (Error E = compareBuilds(Module, L)) {
      ++Failed;
      outs() << "FAILED: " << L.Kernel << " in " << Module
             << ".cu: " << toString(std::move(E)) << "\n  " << L << '\n';
    }
  }
  outs() << "cases: " << Count << "\nfailures: " << Failed << '\n';
  return Failed ? 1 : 0;
}
