//===- Toolchain.cpp - Compile generated kernels --------------------------===//

#include "Generator/Toolchain.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace gpuopt::test;

static const std::string SM = "90";
static const std::string Toolkit = GPUOPT_TOOLKIT;
static const std::string ToolkitFlag = "--cuda-path=" + Toolkit;

std::string gpuopt::test::quote(const Command &Words) {
  std::string Line;
  raw_string_ostream OS(Line);
  interleave(
      Words, OS,
      [&](StringRef Word) { sys::printArg(OS, Word, /*Quote=*/false); }, " ");
  return Line;
}

Error gpuopt::test::writeFile(const Twine &Path, const Twine &Text) {
  return writeToOutput(Path.str(), [&](raw_ostream &OS) {
    OS << Text;
    return Error::success();
  });
}

static Error execute(const Command &Words) {
  constexpr unsigned SecondsToWait = 900;
  ErrorOr<std::string> Path = sys::findProgramByName(Words.front());
  if (!Path)
    return createStringError("cannot find " + Words.front());
  std::string Problem;
  int Status =
      sys::ExecuteAndWait(*Path, to_vector_of<StringRef>(Words), std::nullopt,
                          {}, SecondsToWait, 0, &Problem);
  if (Status == 0)
    return Error::success();
  if (Problem.empty())
    Problem = "exit status " + itostr(Status);
  return createStringError(Problem + " from " + quote(Words));
}

static Command clangCommand(const Command &Mode, const Command &Flags,
                            const std::string &Input,
                            const std::string &Output) {
  Command Words = {
      GPUOPT_CLANG, "--offload-arch=sm_" + SM, "-nocudainc", "-nocudalib",
      "-w",         "--cuda-feature=+ptx80",   "-O3"};
  for (const char *Header : {"/prelude.h", "/numerics.h"})
    Words.insert(Words.end(),
                 {"-include", GPUOPT_INPUTS + std::string(Header)});
  append_range(Words, Flags);
  append_range(Words, Mode);
  Words.insert(Words.end(), {Input, "-o", Output});
  return Words;
}

static const Command AsText = {"--cuda-device-only", "-S", "-emit-llvm"};
/// The back end's choices depend on the order of each value's uses.
static const Command AsBitcode = {"--cuda-device-only", "-c", "-emit-llvm",
                                  "-Xclang", "-emit-llvm-uselists"};

Error Toolchain::emitReference(const std::string &Stem,
                               const std::string &Path) {
  return execute(
      clangCommand(AsBitcode, {"-O0", "-ftrapv"}, Stem + ".cu", Path));
}

Command Toolchain::irCommand(const std::string &Stem, Build Which) const {
  return clangCommand(AsText, Flags[Which], Stem + ".cu",
                      buildFile(Stem, Which, "ll"));
}

Error Toolchain::emitBitcode(const std::string &Stem) const {
  for (Build Which : {Before, After})
    if (Error E = execute(clangCommand(AsBitcode, Flags[Which], Stem + ".cu",
                                       buildFile(Stem, Which, "bc"))))
      return E;
  return Error::success();
}

/// Clang takes no IR as CUDA input, but can link it into an empty source.
Error Toolchain::emitFatbin(const std::string &Stem, Build Which) const {
  std::string Bitcode = buildFile(Stem, Which, "bc");
  std::string Cubin = buildFile(Stem, Which, "cubin");
  if (Error E = execute(
          clangCommand({"--cuda-device-only", ToolkitFlag, "-c", "-xcuda",
                        "-Xclang", "-disable-llvm-passes", "-Xclang",
                        "-mlink-bitcode-file", "-Xclang", Bitcode},
                       Flags[Which], "/dev/null", Cubin)))
    return E;
  return execute({Toolkit + "/bin/fatbinary", "-64", "--create",
                  buildFile(Stem, Which, "fatbin"),
                  "--image3=kind=elf,sm=" + SM + ",file=" + Cubin});
}

Error Toolchain::emitLibrary(const std::string &Stem, Build Which,
                             const std::string &HostSource,
                             const std::string &Path) const {
  if (Error E = emitFatbin(Stem, Which))
    return E;
  return execute(clangCommand(
      {"--cuda-host-only", ToolkitFlag, "-Xclang", "-fcuda-include-gpubinary",
       "-Xclang", buildFile(Stem, Which, "fatbin"), "-I", GPUOPT_INPUTS,
       "-fPIC", "-shared", "-s", "-Wl,-z,defs", "-Xlinker", GPUOPT_CUDART},
      Flags[Which], HostSource, Path));
}
