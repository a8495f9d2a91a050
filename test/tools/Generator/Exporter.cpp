//===- Exporter.cpp - Write the folder of cases for a GPU -----------------===//

#include "Generator/Exporter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace gpuopt::test;

static Error copyFile(const Twine &From, const Twine &To) {
  std::error_code Failure = sys::fs::copy_file(From, To);
  if (!Failure)
    if (ErrorOr<sys::fs::perms> Mode = sys::fs::getPermissions(From))
      Failure = sys::fs::setPermissions(To, *Mode | sys::fs::owner_write);
  return Failure ? createFileError(From, Failure) : Error::success();
}

Expected<Exporter> Exporter::create(const std::string &Folder) {
  if (StringRef(GPUOPT_TOOLKIT).empty())
    return createStringError("-export needs a build with the CUDA toolkit");
  if (std::error_code Failure = sys::fs::create_directories(Folder))
    return createFileError(Folder, Failure);
  if (Error E = joinErrors(
          copyFile(GPUOPT_REPLAY,
                   Folder + "/" + sys::path::filename(GPUOPT_REPLAY)),
          copyFile(GPUOPT_CUDART, Folder + "/" + RuntimeFile)))
    return std::move(E);
  return Exporter(Folder);
}

Error Exporter::addModule(const Toolchain &Tools, const std::string &Stem,
                          ArrayRef<StringRef> Kernels) const {
  std::string Host = "#include \"launcher.h\"\n";
  raw_string_ostream OS(Host);
  OS << "#include \"" << sys::path::filename(Stem) << ".cu\"\n";
  for (StringRef Kernel : Kernels)
    OS << "LAUNCHER(" << Kernel << ")\n";
  std::string HostSource = Stem + ".host.cu";
  if (Error E = writeFile(HostSource, Host))
    return E;

  std::string Exported = Folder + "/" + Kernels.front().str();
  for (Build Which : {Before, After})
    if (Error E = Tools.emitLibrary(Stem, Which, HostSource,
                                    buildFile(Exported, Which, "so")))
      return E;
  return copyFile(Stem + ".cu", Exported + ".cu");
}

void Exporter::addCase(StringRef Module, const Launch &L,
                       ArrayRef<StringRef> LegalPlans) {
  raw_string_ostream(Index)
      << Module << ' '
      << (LegalPlans.empty() ? NoPlans.str() : join(LegalPlans, ",")) << ' '
      << L << '\n';
}

Error Exporter::finish() const {
  return writeFile(Folder + "/" + IndexFile, Index);
}
