//===- SourceFixes.cpp - Spellings that only nvcc takes -------------------===//

#include "SourceFixes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"
#include <set>

using namespace llvm;
using namespace gpuopt;

/// The end of three \p Bracket from \p At on, with any spaces between them.
static std::optional<size_t> endOfChevrons(StringRef Text, size_t At,
                                           char Bracket) {
  for (unsigned Count = 0; Count != 3; ++Count, ++At)
    if (At = Count ? Text.find_first_not_of(" \t\r\n", At) : At;
        At >= Text.size() || Text[At] != Bracket)
      return std::nullopt;
  return At;
}

/// Closes the gaps in `kernel << <grid, block >> > (...)`.
static void joinChevrons(std::string &Text) {
  auto Join = [&](size_t From, size_t To) {
    std::stable_partition(Text.begin() + From, Text.begin() + To,
                          std::not_fn(isSpace));
  };
  for (size_t Open = 0; (Open = Text.find('<', Open)) != std::string::npos;
       ++Open) {
    std::optional<size_t> Opened = endOfChevrons(Text, Open, '<');
    if (!Opened ||
        StringRef(Text).take_front(Open).rtrim().ends_with("operator"))
      continue;
    for (size_t Close = *Opened;
         (Close = Text.find_first_of(">;\"", Close)) != std::string::npos &&
         Text[Close] == '>';
         ++Close)
      if (std::optional<size_t> Closed = endOfChevrons(Text, Close, '>');
          Closed && StringRef(Text).substr(*Closed).ltrim().starts_with("(")) {
        Join(Open, *Opened);
        Join(Close, *Closed);
        break;
      }
  }
}

/// nvcc does not run the constructor of a `__shared__` object. So this turns
/// the declaration of the name at \p At into one of bytes and a reference.
static void dropConstructor(std::string &Text, size_t At) {
  constexpr StringRef Keyword = "__shared__", Static = "static";
  StringRef Before = StringRef(Text).take_front(At),
            After = StringRef(Text).substr(At);
  size_t Start = Before.find_last_of(";{}") + 1;
  size_t Shared = Before.find(Keyword, Start);
  static const Regex Declarator(
      R"(^([A-Za-z_0-9]+)[[:space:]]*(\[[^];]*\][[:space:]]*)*;)");
  SmallVector<StringRef> Parts;
  // A lambda would copy what a reference refers to, but not a shared variable.
  if (Shared == StringRef::npos || !Declarator.match(After, &Parts) ||
      Before.rtrim().ends_with(",") || After.contains("[="))
    return;
  std::string Name = Parts[1].str();
  size_t Line = Before.take_front(Shared).rfind('\n') + 1;
  size_t Storage = Before.find(Static, std::max(Start, Line));
  Text.insert(At + Parts[0].size(),
              formatv(" alignas({0}_type_) __shared__ char "
                      "{0}_bytes_[sizeof({0}_type_)]; {0}_type_ &{0} = "
                      "reinterpret_cast<{0}_type_ &>({0}_bytes_);",
                      Name));
  Text.insert(At + Name.size(), "_type_");
  Text.replace(Shared, Keyword.size(), "typedef   ");
  if (Storage != StringRef::npos && isSpace(Text[Storage + Static.size()]))
    Text.replace(Storage, Static.size(), Static.size(), ' ');
}

static size_t offsetOf(StringRef Text, unsigned Line, unsigned Column) {
  StringRef Rest = Text;
  while (--Line)
    Rest = Rest.split('\n').second;
  return std::min(Text.size() - Rest.size() + Column - 1, Text.size());
}

Expected<bool> SourceFixes::mend(StringRef Diagnostics) {
  // Later places first, so that a change does not move the others.
  using Places = std::set<std::pair<unsigned, unsigned>, std::greater<>>;
  std::map<std::string, Places> SharedObjects;
  static const Regex Pattern("^(.+):([1-9][0-9]*):([1-9][0-9]*): error: (.*)");
  for (StringRef Diagnostic : split(Diagnostics, '\n')) {
    SmallVector<StringRef> Parts;
    unsigned Line = 0, Column = 0;
    if (!Pattern.match(Diagnostic, &Parts) || !to_integer(Parts[2], Line) ||
        !to_integer(Parts[3], Column))
      continue;
    Places &InFile = SharedObjects[Parts[1].str()];
    if (Parts[4].contains("not supported for __shared__"))
      InFile.emplace(Line, Column);
  }

  bool Mended = false;
  for (const auto &[Path, Objects] : SharedObjects) {
    auto Copy = Copies.find(Path);
    // After #line, a diagnostic may name a file that is not there.
    std::optional<std::string> Old = expectedToOptional(
        readFile(Copy == Copies.end() ? Path : Copy->second));
    if (!Old)
      continue;
    std::string Text = *Old;
    for (auto [Line, Column] : Objects)
      dropConstructor(Text, offsetOf(Text, Line, Column));
    joinChevrons(Text);
    if (Text == *Old)
      continue;
    Copy = Copies.emplace(Path, Work.pathOf("mended" + Twine(Copies.size())))
               .first;
    if (Error E = writeFile(Copy->second, Text))
      return E;
    Mended = true;
  }
  return Mended;
}

Command SourceFixes::flags() const {
  Command Flags;
  for (const auto &[Original, Copy] : Copies)
    Flags.insert(Flags.end(), {"-Xclang", "-remap-file", "-Xclang",
                               (Twine(Original) + ";" + Copy).str()});
  return Flags;
}
