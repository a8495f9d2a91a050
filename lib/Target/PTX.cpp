//===- PTX.cpp - Read the text of PTX -------------------------------------===//

#include "gpuopt/Target/PTX.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace gpuopt;

bool PTXStatement::isFusable() const {
  auto HasAny = [&](std::initializer_list<StringRef> Wanted) {
    return any_of(split(Opcode, '.'),
                  [&](StringRef Part) { return is_contained(Wanted, Part); });
  };
  return !IsLabel && is_contained({"add", "sub", "mul"}, operation()) &&
         HasAny({"f16", "f16x2", "bf16", "bf16x2", "f32", "f32x2", "f64"}) &&
         !HasAny({"rn", "rz", "rm", "rp"});
}

/// The length of the comment that \p Text starts with, or zero.
static size_t commentLength(StringRef Text) {
  StringRef End = Text.starts_with("//")   ? "\n"
                  : Text.starts_with("/*") ? "*/"
                                           : "";
  if (End.empty())
    return 0;
  size_t At = Text.find(End, 2);
  return At == StringRef::npos ? Text.size() : At + End.size();
}

/// The length of the label that \p Text starts with, without its colon, or
/// zero.
static size_t labelLength(StringRef Text) {
  StringRef Rest = Text;
  // LLVM writes a placeholder such as ${:uid} with a colon of its own.
  do
    Rest = Rest.drop_while(
        [](char C) { return isAlnum(C) || C == '_' || C == '$' || C == '%'; });
  while (Rest.consume_front("{:uid}"));
  return Rest.ltrim().starts_with(":") ? Text.size() - Rest.size() : 0;
}

/// Takes the statement that \p Rest starts with.
static void takeStatement(StringRef &Rest, PTXStatement &S) {
  // Some directives have no semicolon.
  StringRef Ends = Rest.starts_with(".") ? ";\n" : ";";
  size_t Length = 0;
  while (Length < Rest.size() && !Ends.contains(Rest[Length]))
    Length += std::max<size_t>(commentLength(Rest.substr(Length)), 1);
  S.Text = Rest.take_front(Length).rtrim();
  Rest = Rest.substr(Length);

  S.Opcode = S.Text.take_while(
      [](char C) { return isAlnum(C) || StringRef("._:").contains(C); });
  for (StringRef List = S.Text.substr(S.Opcode.size()).ltrim();
       !List.empty();) {
    size_t End = List.find(',', List.starts_with("{") ? List.find('}') : 0);
    S.Operands.push_back(List.take_front(End).rtrim());
    List = List.substr(End).substr(1).ltrim();
  }
}

PTXText::PTXText(StringRef Text) {
  PTXStatement Next;
  int Depth = 0;
  for (StringRef Rest = Text.ltrim(); !Rest.empty(); Rest = Rest.ltrim()) {
    if (size_t Length = commentLength(Rest)) {
      Next.Comment = Rest.take_front(Length);
      Rest = Rest.substr(Length);
    } else if (StringRef("{}();").contains(Rest.front())) {
      Depth += (Rest.front() == '{') - (Rest.front() == '}');
      IsBalanced &= Depth >= 0;
      Rest = Rest.drop_front();
    } else if (Rest.starts_with("@")) {
      Next.IsPredicated = true;
      Rest = Rest.drop_until(isSpace);
    } else {
      if (size_t Length = labelLength(Rest)) {
        Next.IsLabel = true;
        Next.Text = Next.Opcode = Rest.take_front(Length);
        Rest = Rest.substr(Length).ltrim().drop_front();
      } else {
        takeStatement(Rest, Next);
      }
      Next.Depth = Depth;
      Statements.push_back(std::exchange(Next, {}));
    }
  }
  IsBalanced &= Depth == 0;
}

std::string gpuopt::withExplicitRounding(StringRef Text) {
  std::string Result;
  const char *Copied = Text.begin();
  for (const PTXStatement &S : PTXText(Text).Statements)
    if (S.isFusable()) {
      const char *From = std::exchange(Copied, S.operation().end());
      Result.append(From, Copied) += ".rn";
    }
  return Result.append(Copied, Text.end());
}
