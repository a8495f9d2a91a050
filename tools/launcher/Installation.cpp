//===- Installation.cpp - Where the tools are -----------------------------===//

#include "Installation.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace gpuopt;

static std::string ownPath() { return sys::fs::getMainExecutable("", nullptr); }

static std::string beside(StringRef Program, const Twine &Relative) {
  SmallString<128> Path(sys::path::parent_path(Program));
  sys::path::append(Path, Relative);
  sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  return Path.str().str();
}

Expected<Installation> Installation::find() {
  // A prefix may name its folders differently from the build folder.
  auto Locate = [Self = ownPath()](StringRef InPrefix, StringRef InBuild,
                                   StringRef Name) {
    std::string Installed = beside(Self, InPrefix + Name);
    return sys::fs::exists(Installed) ? Installed
                                      : beside(Self, InBuild + Name);
  };
  Installation Found = {
      "", Locate(GPUOPT_LIBRARIES, "../lib", "/libgpuopt.so"),
      Locate(GPUOPT_LIBRARIES, "../lib", "/libgpuopt-nvcc.so"),
      Locate(GPUOPT_DATA, "../share", "/gpuopt/include")};
  for (StringRef Path : {Found.Plugin, Found.DialectPlugin, Found.Headers})
    if (!sys::fs::exists(Path))
      return createStringError("the installation lacks " + Path);

  SmallVector<std::string> Candidates = {
      GPUOPT_CLANG, "clang++-" + std::to_string(LLVM_VERSION_MAJOR)};
  if (std::optional<std::string> Named = sys::Process::GetEnv("GPUOPT_CLANG"))
    Candidates = {*Named};
  for (const std::string &Name : Candidates)
    if (ErrorOr<std::string> Path = sys::findProgramByName(Name);
        Path && sys::fs::can_execute(*Path)) {
      Found.Clang = *Path;
      return Found;
    }
  return createStringError("there is no " + Candidates.back() +
                           "; set GPUOPT_CLANG to clang " +
                           Twine(LLVM_VERSION_MAJOR));
}

std::string Installation::clangHeaders() const {
  SmallString<128> Real;
  std::ignore = sys::fs::real_path(Clang, Real);
  return beside(Real, "../lib/clang/" + Twine(LLVM_VERSION_MAJOR) + "/include");
}

Expected<std::string> gpuopt::findCompiler(StringRef Name) {
  SmallVector<std::string> Candidates;
  if (Name.contains('/'))
    Candidates.push_back(Name.str());
  // A path that turns out to be the launcher's own link asks for a search too.
  if (!Name.contains('/') || sys::fs::equivalent(Name, ownPath())) {
    StringRef File = sys::path::filename(Name);
    std::string Path = sys::Process::GetEnv("PATH").value_or("");
    for (StringRef Folder : split(Path, ':'))
      Candidates.push_back(
          ((Folder.empty() ? "." : Folder) + "/" + File).str());
    for (StringRef Variable : {"CUDA_PATH", "CUDA_HOME"})
      if (std::optional<std::string> Root = sys::Process::GetEnv(Variable))
        Candidates.push_back((*Root + "/bin/" + File).str());
    Candidates.push_back(("/usr/local/cuda/bin/" + File).str());
  }
  for (const std::string &Path : Candidates)
    if (sys::fs::can_execute(Path) && !sys::fs::equivalent(Path, ownPath()))
      return Path;
  return createStringError("cannot find " + Name);
}
