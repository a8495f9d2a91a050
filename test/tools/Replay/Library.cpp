//===- Library.cpp - One build of an exported module ----------------------===//
//
// Inputs/launcher.h defines the functions that are called here.
//
//===----------------------------------------------------------------------===//

#include "Replay/Library.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

using namespace llvm;
using namespace gpuopt::test;

Library::Library(std::string Path, const std::string &Plan)
    : Path(std::move(Path)), Forced(!Plan.empty()) {
  setenv("GPUOPT_LOG", "1", /*replace=*/1);
  setenv("GPUOPT_VARIANTS", Plan.c_str(), /*replace=*/1);
  Handle = dlopen(this->Path.c_str(), RTLD_NOW);
  if (!Handle)
    ExitOnErr(createStringError(dlerror()));
}

Library::~Library() {
  dlclose(Handle);
  if (dlopen(Path.c_str(), RTLD_NOW | RTLD_NOLOAD))
    ExitOnErr(createStringError(Path + " stays loaded"));
}

void *Library::find(const std::string &Name) const {
  void *Symbol = dlsym(Handle, Name.c_str());
  if (!Symbol)
    ExitOnErr(createStringError(dlerror()));
  return Symbol;
}

/// Generated kernels take only integers, pointers and structs of 64-bit ones.
/// CUDA reads as many low bytes of an integer as its parameter has.
static Bytes encodeArgument(const Argument &Fields,
                            const AddressMap &Addresses) {
  const ElementType &Word = *ElementType::find("i64");
  Bytes Encoded(Fields.size() * Word.Size);
  for (auto [Number, Field] : enumerate(Fields))
    ExitOnErr(encode(Field, Word, Addresses, &Encoded[Number * Word.Size]));
  return Encoded;
}

/// Returns the first few lines that \p Action writes to standard error.
static std::string captureErrors(function_ref<void()> Action) {
  int Pipe[2];
  int Saved = dup(STDERR_FILENO);
  if (Saved < 0 || pipe2(Pipe, O_NONBLOCK) || dup2(Pipe[1], STDERR_FILENO) < 0)
    ExitOnErr(errorCodeToError(errnoAsErrorCode()));
  Action();
  dup2(Saved, STDERR_FILENO);
  char Text[4096];
  ssize_t Size = read(Pipe[0], Text, sizeof(Text));
  for (int File : {Saved, Pipe[0], Pipe[1]})
    close(File);
  return std::string(Text, std::max<ssize_t>(Size, 0));
}

std::string Library::launch(const Launch &L,
                            const AddressMap &Addresses) const {
  SmallVector<Bytes> Arguments;
  for (const Argument &Fields : L.Arguments)
    Arguments.push_back(encodeArgument(Fields, Addresses));
  SmallVector<void *> Pointers;
  for (Bytes &Encoded : Arguments)
    Pointers.push_back(Encoded.data());

  // The runtime need not use variants that a launch would have to load.
  if (Forced)
    checkCuda(reinterpret_cast<int (*)()>(find("load_" + L.Kernel))(),
              "cudaFuncGetAttributes");
  auto *Call =
      reinterpret_cast<int (*)(const Dim3 *, const Dim3 *, void **, size_t)>(
          find("launch_" + L.Kernel));
  int Status = 0;
  std::string Log = captureErrors([&] {
    Status = Call(&L.Grid, &L.Block, Pointers.data(), L.SharedBytes);
  });
  checkCuda(Status, "cudaLaunchKernel");
  StringRef Plan =
      getToken(StringRef(Log).rsplit("gpuopt: " + L.Kernel + ": ").second)
          .first;
  return Plan.empty() ? "original" : Plan.str();
}
