//===- CommandLine.cpp - nvcc's arguments, parsed -------------------------===//

#include "CommandLine.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;
using namespace gpuopt;
using namespace llvm::opt;

#define OPTTABLE_STR_TABLE_CODE
#include "Options.inc"
#undef OPTTABLE_STR_TABLE_CODE

#define OPTTABLE_PREFIXES_TABLE_CODE
#include "Options.inc"
#undef OPTTABLE_PREFIXES_TABLE_CODE

static constexpr OptTable::Info Infos[] = {
#define OPTION(...) LLVM_CONSTRUCT_OPT_INFO(__VA_ARGS__),
#include "Options.inc"
#undef OPTION
};

namespace {
struct NvccOptions : GenericOptTable {
  NvccOptions() : GenericOptTable(OptionStrTable, OptionPrefixesTable, Infos) {}
};
} // namespace

/// Parsed arguments point into this until the process ends.
static StringSaver &strings() {
  static BumpPtrAllocator Allocator;
  static StringSaver Saver(Allocator);
  return Saver;
}

Command gpuopt::splitWords(StringRef Text) {
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Text, strings(), Words);
  return {Words.begin(), Words.end()};
}

/// As in nvcc, a comma within double quotes or after a backslash is text.
static Command splitList(StringRef List) {
  Command Items(1);
  bool Quoted = false;
  for (size_t At = 0; At != List.size(); ++At) {
    if (List[At] == '\\' && At + 1 != List.size() &&
        StringRef(",\"\\").contains(List[At + 1]))
      Items.back() += List[++At];
    else if (List[At] == ',' && !Quoted)
      Items.emplace_back();
    else
      Quoted ^= (Items.back() += List[At]).back() == '"';
  }
  erase(Items, "");
  return Items;
}

static Expected<Command> readOptionFiles(StringRef List) {
  Command Words;
  for (const std::string &Path : splitList(List)) {
    auto File = MemoryBuffer::getFileAsStream(Path);
    if (!File)
      return createFileError(Path, File.getError());
    append_range(Words, splitWords((*File)->getBuffer()));
  }
  return Words;
}

CommandLine::CommandLine(InputArgList Parsed) : Owner(std::move(Parsed)) {
  for (Arg *A : Owner)
    append(A);
}

Expected<CommandLine> CommandLine::parse(ArrayRef<std::string> Arguments) {
  static const NvccOptions Table;
  auto FromEnvironment = [](StringRef Name) {
    return splitWords(sys::Process::GetEnv(Name).value_or(""));
  };
  Command Words = FromEnvironment("NVCC_PREPEND_FLAGS");
  append_range(Words, Arguments);
  append_range(Words, FromEnvironment("NVCC_APPEND_FLAGS"));

  // A file may name itself.
  constexpr unsigned MaxOptionFiles = 256;
  for (unsigned Read = 0; Read != MaxOptionFiles; ++Read) {
    SmallVector<const char *> Saved;
    for (StringRef Word : Words)
      Saved.push_back(strings().save(Word).begin());
    unsigned MissingAt = 0, Missing = 0;
    CommandLine Parsed(Table.ParseArgs(Saved, MissingAt, Missing));
    if (Missing)
      return createStringError("'" + Words[MissingAt] + "' has no value");
    const Arg *Files = Parsed.getLastArg(OPT_options_file);
    if (!Files)
      return std::move(Parsed);
    Expected<Command> More = readOptionFiles(Files->getValue());
    if (!More)
      return More.takeError();
    auto At = Words.begin() + Files->getIndex();
    Words.insert(Words.erase(At, At + Parsed.spellingOf(*Files).size()),
                 More->begin(), More->end());
  }
  return createStringError("there are more than " + Twine(MaxOptionFiles) +
                           " option files");
}

Command CommandLine::spellingOf(const Arg &A) const {
  const Arg &Written = A.getAlias() ? *A.getAlias() : A;
  Command Words = {getArgString(Written.getIndex())};
  if (Written.getNumValues() && !Written.getOption().matches(OPT_INPUT) &&
      !Written.getOption().matches(OPT_UNKNOWN) &&
      Words.front() == Written.getSpelling() && Words.front().back() != '=')
    Words.emplace_back(Written.getValue());
  return Words;
}

Command CommandLine::macroFlags() const {
  Command Flags;
  for (const Arg *A : filtered(OPT_define_macro, OPT_undefine_macro))
    for (const std::string &Macro : splitList(A->getValue()))
      Flags.push_back((A->getOption().matches(OPT_define_macro) ? "-D" : "-U") +
                      Macro);
  return Flags;
}

Command CommandLine::listOf(OptionID ID) const {
  Command Items;
  for (const Arg *A : filtered(ID))
    append_range(Items, splitList(A->getValue()));
  return Items;
}

bool CommandLine::forwardsUnknown() const {
  return hasArg(OPT_forward_unknown_to_host_compiler, OPT_forward_unknown_opts);
}

Command CommandLine::hostFlags() const {
  Command Flags;
  for (const Arg *A : filtered(OPT_compiler_options, OPT_UNKNOWN)) {
    if (A->getOption().matches(OPT_UNKNOWN))
      Flags.emplace_back(A->getValue());
    else
      // nvcc pastes these into a command, where spaces and quotes count.
      for (const std::string &Item : splitList(A->getValue()))
        append_range(Flags, splitWords(Item));
  }
  return Flags;
}

bool CommandLine::isCUDASource(const Arg &A) const {
  return A.getOption().matches(OPT_INPUT) &&
         (hasArg(OPT_x) ? getLastArgValue(OPT_x) == "cu"
                        : StringRef(A.getValue()).ends_with(".cu"));
}

Error CommandLine::checkSupported() const {
  if (const Arg *A = getLastArg(OPT_Unsupported))
    return createStringError("clang has nothing like '" +
                             spellingOf(*A).front() + "'");
  for (const std::string &Item : listOf(OPT_cudafe_options))
    for (StringRef Flag : splitWords(Item))
      if (Flag.starts_with("-") && !Flag.starts_with("--diag_suppress") &&
          !Flag.starts_with("--diag_warn") && Flag != "--display_error_number")
        return createStringError("clang has nothing like '-Xcudafe " + Flag +
                                 "'");
  if (const Arg *A = getLastArg(OPT_UNKNOWN); A && !forwardsUnknown())
    return createStringError("the option '" + Twine(A->getValue()) +
                             "' is not known");
  return Error::success();
}
