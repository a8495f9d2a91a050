//===- gpuopt.cpp - One word in front of nvcc -----------------------------===//

#include "Installation.h"
#include "Launcher.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace gpuopt;

constexpr StringRef Usage = R"(usage: gpuopt nvcc ARGUMENT...

Does what nvcc does, but compiles CUDA sources with clang and the gpuopt plugin.
A link to this program that is named nvcc does the same.

GPUOPT_FLAGS='...'  more flags for clang and the plugin, such as -Rpass=gpuopt
GPUOPT_PLUGIN=off   the same commands without the plugin, to compare results
GPUOPT_STRICT=1     fail where a file would go to nvcc
GPUOPT_VERBOSE=1    print each command, and all of clang's errors
GPUOPT_CLANG=PATH   the clang to use
)";

static Expected<int> run(Command Words) {
  // Under nvcc's own name, the first word already says which compiler is meant.
  if (sys::path::filename(Words.front()) != "nvcc")
    Words.erase(Words.begin());
  if (Words.empty()) {
    errs() << Usage;
    return 2;
  }
  if (is_contained({"-h", "--help"}, Words.front())) {
    outs() << Usage;
    return 0;
  }
  if (Words.front() == "--version") {
    outs() << "gpuopt " GPUOPT_VERSION " for LLVM " LLVM_VERSION_STRING "\n";
    return 0;
  }
  Expected<std::string> Compiler = findCompiler(Words.front());
  if (!Compiler)
    return Compiler.takeError();
  Words.erase(Words.begin());
  if (!sys::path::filename(*Compiler).starts_with("nvcc"))
    return handOver(*Compiler, Words);
  return launchNvcc(*Compiler, Words);
}

int main(int Count, char **Arguments) {
  return ExitOnError("gpuopt: error: ")(run({Arguments, Arguments + Count}));
}
