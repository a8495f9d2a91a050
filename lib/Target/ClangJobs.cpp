//===- ClangJobs.cpp - What clang will do with the PTX --------------------===//

#include "gpuopt/Target/ClangJobs.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/StringSaver.h"
#include <unistd.h>

using namespace llvm;
using namespace gpuopt;

bool AssemblerJob::isRelocatable() const {
  return is_contained(Flags, "-c") || is_contained(Flags, "--compile-only");
}

std::optional<StringRef> AssemblerJob::textOf(StringRef Option) const {
  std::optional<StringRef> Last;
  for (auto [Index, Flag] : enumerate(Flags))
    if (auto [Name, Value] = StringRef(Flag).ltrim('-').split('=');
        Name == Option)
      Last = Value.empty() && Index + 1 != Flags.size()
                 ? StringRef(Flags[Index + 1])
                 : Value;
  return Last;
}

unsigned AssemblerJob::valueOf(StringRef Option) const {
  unsigned Value = 0;
  return to_integer(textOf(Option).value_or(""), Value) ? Value : 0;
}

bool AssemblerJob::hasOtherLimits() const {
  return (textOf("maxrregcount") && !valueOf("maxrregcount")) ||
         any_of(ArrayRef<StringRef>(
                    {"maxntid", "minnctapersm", "options-file", "optf"}),
                [&](StringRef Option) { return textOf(Option).has_value(); });
}

std::optional<AssemblerJob> AssemblerJob::parse(StringRef Jobs,
                                                StringRef ArchName) {
  BumpPtrAllocator Allocator;
  StringSaver Saver(Allocator);
  std::optional<AssemblerJob> Own;
  StringRef Input;
  bool IsFirst = true;
  for (StringRef Line : split(Jobs, '\n')) {
    SmallVector<const char *> Tokens;
    if (Line.starts_with(" \""))
      cl::TokenizeGNUCommandLine(Line, Saver, Tokens);
    auto Words = to_vector_of<StringRef>(Tokens);
    // The driver writes: --gpu-name ARCH --output-file OUTPUT INPUT.
    constexpr int FileWords = 5;
    StringRef *Files = llvm::find(Words, "--gpu-name");
    if (Words.end() - Files < FileWords) {
      if (Own)
        Own->EmbedsPTX |= any_of(Words, [&](StringRef Word) {
          return Word.contains("image") &&
                 Word.contains(("file=" + Input).str());
        });
      continue;
    }
    if (!Own && Files[1] == ArchName) {
      Input = Files[FileWords - 1];
      Words.erase(Files, Files + FileWords);
      Own = {Words.front().str(),
             {Words.begin() + 1, Words.end()},
             /*EmbedsPTX=*/false,
             IsFirst};
    }
    IsFirst = false;
  }
  return Own;
}

std::optional<AssemblerJob> AssemblerJob::find(StringRef ArchName) {
  // The driver and its compiler proper are one executable.
  constexpr StringRef Self = "/proc/self/exe";
  std::string Parent = "/proc/" + std::to_string(getppid());
  auto Own = MemoryBuffer::getFileAsStream("/proc/self/cmdline");
  auto Driver = MemoryBuffer::getFileAsStream(Parent + "/cmdline");
  SmallString<128> Output;
  if (!Own || !Driver ||
      !is_contained(split((*Own)->getBuffer(), '\0'), "-cc1") ||
      !sys::fs::equivalent(Self, Parent + "/exe") ||
      sys::fs::createTemporaryFile("gpuopt", "jobs", Output))
    return std::nullopt;
  FileRemover Remover(Output);

  SmallVector<StringRef> Arguments;
  (*Driver)->getBuffer().drop_back().split(Arguments, '\0');
  // A pipe cannot be read twice.
  if (any_of(Arguments, [](StringRef Word) {
        return Word.consume_front("@") && !sys::fs::is_regular_file(Word);
      }))
    return std::nullopt;
  Arguments.insert(Arguments.begin() + 1, "-###");
  if (sys::ExecuteAndWait(Self, Arguments, std::nullopt,
                          {StringRef(), Output, Output}))
    return std::nullopt;
  auto Jobs = MemoryBuffer::getFile(Output);
  return Jobs ? parse((*Jobs)->getBuffer(), ArchName) : std::nullopt;
}
