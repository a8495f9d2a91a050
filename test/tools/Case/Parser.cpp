//===- Parser.cpp - Read launch descriptions ------------------------------===//

#include "Case/Launch.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/DJB.h"

using namespace llvm;
using namespace gpuopt::test;

namespace {

/// Keeps the first error and drops the rest of the input, so that the grammar's
/// functions need not check each step.
class Parser {
public:
  explicit Parser(StringRef Text) : Rest(Text) {}
  Expected<std::vector<Launch>> parse();

private:
  void require(bool Condition, const Twine &Wanted);
  bool accept(StringRef Token);
  void expect(StringRef Token) { require(accept(Token), "'" + Token + "'"); }
  /// Parses comma-separated items up to \p Close.
  void list(StringRef Close, function_ref<void()> Item);

  StringRef name();
  int64_t integer();
  unsigned count(unsigned Min, unsigned Max);
  void optionalIntegers(ArrayRef<int64_t *> Fields);
  Literal literal();
  void literals(std::vector<Literal> &Values);
  Dim3 dim3();
  void contents(Contents &C);
  void buffer(StringRef Name);
  void launch(StringRef Kernel);
  Buffer *findBuffer(StringRef Name);

  StringRef Rest;
  std::string Problem;
  std::vector<Buffer> Buffers;
  std::vector<Launch> Launches;
};

} // namespace

void Parser::require(bool Condition, const Twine &Wanted) {
  if (Condition || !Problem.empty())
    return;
  Problem =
      ("expected " + Wanted + " before '" + Rest.ltrim().take_front(24) + "'")
          .str();
  Rest = "";
}

bool Parser::accept(StringRef Token) {
  Rest = Rest.ltrim();
  return Rest.consume_front(Token);
}

void Parser::list(StringRef Close, function_ref<void()> Item) {
  if (accept(Close))
    return;
  do
    Item();
  while (accept(","));
  expect(Close);
}

StringRef Parser::name() {
  Rest = Rest.ltrim();
  StringRef Name =
      Rest.take_while([](char C) { return isAlnum(C) || C == '_'; });
  Rest = Rest.substr(Name.size());
  require(!Name.empty(), "a name");
  return Name;
}

int64_t Parser::integer() {
  bool Negative = accept("-");
  unsigned Radix = accept("0x") ? 16 : 10;
  uint64_t Magnitude = 0;
  require(!Rest.consumeInteger(Radix, Magnitude), "an integer");
  return Negative ? -Magnitude : Magnitude;
}

unsigned Parser::count(unsigned Min, unsigned Max) {
  int64_t Value = integer();
  require(Value >= Min && Value <= Max,
          "a number from " + Twine(Min) + " to " + Twine(Max));
  return Value;
}

void Parser::optionalIntegers(ArrayRef<int64_t *> Fields) {
  if (!accept("("))
    return;
  list(")", [&] {
    require(!Fields.empty(), "fewer numbers");
    if (!Fields.empty())
      *Fields.consume_front() = integer();
  });
}

Buffer *Parser::findBuffer(StringRef Name) {
  auto It = find_if(Buffers, [&](const Buffer &B) { return B.Name == Name; });
  return It == Buffers.end() ? nullptr : &*It;
}

Literal Parser::literal() {
  Rest = Rest.ltrim();
  if (Rest.ltrim("-0123456789").starts_with(".")) {
    StringRef Digits =
        Rest.take_front(Rest.find_first_not_of("0123456789.e+-"));
    Literal Value;
    Value.Kind = Literal::Real;
    require(to_float(Digits, Value.Fraction), "a number");
    Rest = Rest.substr(Digits.size());
    return Value;
  }
  if (Rest.empty() || !isAlpha(Rest.front()))
    return Literal::integer(integer());

  StringRef Name = name();
  const Buffer *Target = findBuffer(Name);
  if (!Target) {
    require(Name == "null", "a declared buffer, not '" + Name + "',");
    return Literal::integer(0);
  }
  if (!accept("+") && !Rest.starts_with("-"))
    return Literal::address(Name, 0, 1);
  int64_t Offset = integer();
  return Literal::address(Name, Offset, accept("b") ? 1 : Target->Type->Size);
}

void Parser::literals(std::vector<Literal> &Values) {
  if (accept("{"))
    list("}", [&] { literals(Values); });
  else
    Values.push_back(literal());
}

Dim3 Parser::dim3() {
  constexpr unsigned MaxExtent = 1 << 20;
  bool Parenthesised = accept("(");
  Dim3 D = {count(1, MaxExtent), 1, 1};
  if (Parenthesised) {
    for (unsigned Axis = 1; Axis < D.size() && accept(","); ++Axis)
      D[Axis] = count(1, MaxExtent);
    expect(")");
  }
  return D;
}

void Parser::contents(Contents &C) {
  if (accept("random")) {
    optionalIntegers({&C.Seed});
  } else if (accept("range")) {
    C.Kind = Contents::Range;
    optionalIntegers({&C.Low, &C.High, &C.Seed});
    require(C.Low <= C.High, "a range that is not empty");
  } else if (accept("iota")) {
    C.Kind = Contents::Iota;
    optionalIntegers({&C.First, &C.Step});
  } else {
    C.Kind = Contents::List;
    literals(C.Values);
    require(!C.Values.empty(), "a value");
  }
}

void Parser::buffer(StringRef Name) {
  const ElementType *Type = ElementType::find(name());
  require(Type, "an element type");
  if (!Type)
    return;
  // Declared before its contents are read, so that they can point into it.
  Buffer *B = findBuffer(Name);
  if (!B)
    B = &Buffers.emplace_back();
  *B = {Name.str(), Type, 0, 0, {}};
  B->Initial.Seed = uint64_t{djbHash(Name)} << 24;
  expect("[");
  B->Count = count(0, 1 << 28);
  expect("]");
  if (accept("@"))
    B->Skew = count(0, Buffer::Alignment - 1);
  if (accept(":"))
    contents(B->Initial);
}

void Parser::launch(StringRef Kernel) {
  Launch &L = Launches.emplace_back();
  L.Buffers = Buffers;
  L.Kernel = Kernel;
  expect("<<<");
  L.Grid = dim3();
  expect(",");
  L.Block = dim3();
  if (accept(","))
    L.SharedBytes = count(0, 1 << 20);
  expect(">>>");
  expect("(");
  list(")", [&] { literals(L.Arguments.emplace_back()); });
  while (accept("print("))
    list(")", [&] { L.Printed.emplace_back(name()); });
}

Expected<std::vector<Launch>> Parser::parse() {
  while (!Rest.ltrim().empty()) {
    StringRef Name = name();
    if (accept("="))
      buffer(Name);
    else
      launch(Name);
  }
  require(!Launches.empty(), "a launch");
  if (!Problem.empty())
    return createStringError(Problem);
  return std::move(Launches);
}

Expected<std::vector<Launch>> gpuopt::test::parseLaunches(StringRef Text) {
  return Parser(Text).parse();
}
