//===- Toolchain.cpp - Compile generated kernels --------------------------===//

#include "Generator/Toolchain.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace gpuopt::test;

static const std::string Architecture = "sm_90";

std::string gpuopt::test::quote(const Command &Words) {
  std::string Line;
  raw_string_ostream OS(Line);
  interleave(
      Words, OS,
      [&](StringRef Word) { sys::printArg(OS, Word, /*Quote=*/false); }, " ");
  return Line;
}

static Error execute(const Command &Words) {
  constexpr unsigned SecondsToWait = 300;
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

/// Compiles to PTX, unless \p Flags say otherwise.
static Command clangCommand(const std::string &Stem, const Command &Flags,
                            const std::string &Output) {
  Command Words = {GPUOPT_CLANG,
                   "--cuda-device-only",
                   "--offload-arch=" + Architecture,
                   "-nocudainc",
                   "-nocudalib",
                   "-w",
                   "--cuda-feature=+ptx80",
                   "-include",
                   GPUOPT_PRELUDE,
                   "-O3",
                   "-S"};
  append_range(Words, Flags);
  Words.insert(Words.end(), {Stem + ".cu", "-o", Output});
  return Words;
}

Error Toolchain::emitReference(const std::string &Stem,
                               const std::string &Path) {
  return execute(clangCommand(Stem, {"-O0", "-ftrapv", "-emit-llvm"}, Path));
}

Command Toolchain::irCommand(const std::string &Stem, Build Which) const {
  Command Words =
      clangCommand(Stem, Flags[Which], buildFile(Stem, Which, "ll"));
  Words.push_back("-emit-llvm");
  return Words;
}

Error Toolchain::emitIR(const std::string &Stem) const {
  for (Build Which : {Before, After})
    if (Error E = execute(irCommand(Stem, Which)))
      return E;
  return Error::success();
}

Error Toolchain::emitCubins(const std::string &Stem) const {
  for (Build Which : {Before, After}) {
    std::string PTX = buildFile(Stem, Which, "ptx");
    if (Error E = execute(clangCommand(Stem, Flags[Which], PTX)))
      return E;
    if (Error E = execute({GPUOPT_PTXAS, "-arch=" + Architecture, PTX, "-o",
                           buildFile(Stem, Which, "cubin")}))
      return E;
  }
  return Error::success();
}
