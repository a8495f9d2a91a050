//===- KernelWriter.cpp - Parameters, expressions and statements ----------===//

#include "Generator/KernelWriter.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/InterleavedRange.h"

using namespace llvm;
using namespace gpuopt::test;

static const DataType Types[] = {
    {"f32", "f32"},         {"i32", "i32"},
    {"u8", "u8"},           {"f64", "f64"},
    {"u32", "u32"},         {"u64", "u64"},
    {"i16", "i16"},         {"u16", "u16"},
    {"i8", "i8"},           {"f16", "f16"},
    {"Pair", "f32", "xy"},  {"Vec2", "f32", "xy", 8},
    {"Vec3", "f32", "xyz"}, {"Vec4", "f32", "xyzw", 16},
    {"Rgb", "u8", "rgb"},   {"Rgba", "u8", "rgba", 4},
    {"Span", "u16", "ab"},  {"Edge", "i32", "uv"}};
static const DataType &F32 = Types[0];
static const DataType &I32 = Types[1];
static const DataType &U8 = Types[2];
static const DataType &U32 = Types[4];
static const DataType &F16 = Types[9];
static const DataType NarrowClasses[] = {{"Half", "f16"},
                                         {"Half2", "f16", "", 4},
                                         {"BFloat", "bf16"},
                                         {"BFloat2", "bf16", "", 4}};

/// More would mostly exceed the optimiser's limit on pointer pairs.
static constexpr unsigned MaxArrays = 5;

std::string gpuopt::test::expand(StringRef Pattern,
                                 ArrayRef<std::string> Arguments) {
  std::string Text;
  for (size_t At = 0; At < Pattern.size(); ++At)
    if (Pattern[At] == '$')
      Text += Arguments[Pattern[++At] - '0'];
    else
      Text += Pattern[At];
  return Text;
}

std::string gpuopt::test::commonDeclarations() {
  std::string Text =
      "using i8 = signed char; using u8 = unsigned char;\n"
      "using i16 = short; using u16 = unsigned short;\n"
      "using i32 = int; using u32 = unsigned;\n"
      "using i64 = long; using u64 = unsigned long;\n"
      "using f16 = _Float16; using f32 = float; using f64 = double;\n"
      "template <typename T> __device__ T clamp(T x, T last) {\n"
      "  x = x > 0 ? x : 0;\n"
      "  return x < last ? x : last;\n"
      "}\n";
  raw_string_ostream OS(Text);
  for (const DataType &Type : Types) {
    if (Type.Fields.empty())
      continue;
    OS << "struct alignas(" << Type.alignment() << ") " << Type.Name << " { "
       << Type.Scalar << ' ' << interleaved(Type.Fields) << "; };\n";
  }
  return Text;
}

KernelWriter::KernelWriter(uint64_t Seed) : Rng(Seed) {
  Result.Name = "k" + utostr(Seed);
  Primary = Rng.percent(45) ? Rng.pick({&F32, &F32, &I32})
                            : &Types[Rng.between(1, std::size(Types)) - 1];
  IndexType = Rng.pick({"i32", "i32", "i32", "u32", "i64", "u64"});
  Result.SignedIndex = IndexType.starts_with("i");
  Result.Bundled = Rng.percent(8);
  chooseFeature(Seed);
}

/// Draws numbers of its own, so that the other kernels do not depend on it.
void KernelWriter::chooseFeature(uint64_t Seed) {
  Random Own(Random(Seed).bits());
  if (!Own.percent(33))
    return;
  Uses = Own.pick({Feature::NarrowClass, Feature::NarrowClass,
                   Feature::NarrowClass, Feature::NativeHalf,
                   Feature::Intrinsics, Feature::Intrinsics, Feature::Assembly,
                   Feature::Ordering, Feature::Ordering});
  if (Uses == Feature::NarrowClass)
    Primary = &NarrowClasses[Own.between(1, std::size(NarrowClasses)) - 1];
  else if (Uses == Feature::NativeHalf)
    Primary = &F16;
  else if (Uses == Feature::Intrinsics)
    Primary = &F32;
  else if (Uses == Feature::Assembly)
    Primary = Own.pick({&F32, &U32});
}

std::string KernelWriter::valueType() const {
  if (Uses == Feature::NarrowClass || Uses == Feature::NativeHalf)
    return Primary->Name.str();
  return (isReal() ? "f" : "u") +
         utostr(Primary->element().Size == 8 ? 64 : 32);
}

std::vector<std::string> KernelWriter::parameters(StringRef IntegerType) const {
  std::vector<std::string> Declarations;
  for (const Array &A : Result.Arrays) {
    auto Declare = [&](StringRef Pattern) {
      Declarations.push_back(expand(Pattern, {A.Type->Name.str(), A.Name}));
    };
    if (A.Indirect)
      for (StringRef Pattern : {"$0 **$1", "$0 **$1_slot", "$0 *$1_next"})
        Declare(Pattern);
    else
      Declare(A.Restrict ? "$0 *__restrict__ $1" : "$0 *$1");
  }
  for (unsigned Number = 0; Number < Result.Scalars.size(); ++Number)
    Declarations.push_back(IntegerType.str() + " " + scalarName(Number));
  return Declarations;
}

Kernel KernelWriter::finish() {
  raw_string_ostream OS(Result.Source);
  if (Result.Bundled) {
    // Fields of one size need no knowledge of the layout to fill in.
    OS << expand("struct $0_args { $1; };\nKERNEL $0($0_args args) {\n",
                 {Result.Name, join(parameters("i64"), "; ")});
    for (StringRef Declaration : parameters(IndexType))
      OS << "  " << Declaration << " = args."
         << Declaration.substr(Declaration.find_last_of(" *") + 1) << ";\n";
  } else {
    OS << expand("KERNEL $0($1) {\n",
                 {Result.Name, join(parameters(IndexType), ", ")});
  }
  OS << "  using I = " << IndexType << ";\n  using V = " << valueType()
     << ";\n  const I t = "
     << (Result.GridDimensions == 2 ? "THREAD_Y * I(gridDim.x * blockDim.x) + "
                                    : "")
     << "THREAD_X;\n"
     << Body << "}\n";
  return Result;
}

void KernelWriter::line(StringRef Pattern, ArrayRef<std::string> Arguments) {
  Body.append(2 * (Closers.size() + 1), ' ');
  Body += expand(Pattern, Arguments) + "\n";
}

void KernelWriter::open(StringRef Pattern, ArrayRef<std::string> Arguments,
                        std::string Closer) {
  line(Pattern.str() + " {", Arguments);
  Closers.push_back(std::move(Closer));
}

void KernelWriter::close() {
  std::string Closer = std::move(Closers.back());
  Closers.pop_back();
  line(Closer);
}

std::string KernelWriter::variable(const std::string &Value) {
  std::string Name = "v" + utostr(Variables++);
  line("V $0 = $1;", {Name, Value});
  return Name;
}

void KernelWriter::store(Array &A, const std::string &Place, StringRef Operator,
                         const std::string &Value) {
  A.Written = true;
  StringRef Fields = A.Type->Fields;
  if (Fields.empty())
    return line("$0 $1 $2;", {Place, Operator.str(), Value});
  // A field that is left out must not be covered by a wide store.
  if (Rng.percent(25))
    Fields = Fields.drop_back();
  std::string Shared = variable(Value);
  for (char Field : Fields)
    line("$0.$1 $2 $3;",
         {Place, {Field}, Operator.str(), combine({Shared, constant()})});
}

std::string KernelWriter::scalarName(unsigned Number) {
  return "n" + utostr(Number);
}

std::string KernelWriter::scalar(Scalar::Category Kind, unsigned Of) {
  Result.Scalars.push_back({Kind, Of});
  return scalarName(Result.Scalars.size() - 1);
}

unsigned KernelWriter::count(Scalar::Category Kind) {
  scalar(Kind, depth());
  return Result.Scalars.size() - 1;
}

const DataType *KernelWriter::chooseType(Array::Category Kind) {
  if (Kind == Array::Atomic)
    return Rng.pick({&I32, &U32});
  if (Kind != Array::Data && Kind != Array::Walked) {
    // The loop's own stores can change these if they are of the same type.
    bool Fits = !isReal() && Primary->Fields.empty() &&
                (Kind == Array::Indices || Primary->size() >= 4);
    return Fits ? Primary : &I32;
  }
  if (Uses == Feature::NarrowClass || Rng.percent(80))
    return Primary;
  if (!isReal() && Rng.percent(40))
    return &U8;
  const DataType *Other = nullptr;
  do
    Other = &Types[Rng.between(1, std::size(Types)) - 1];
  while (Other->isReal() != isReal());
  return Other;
}

Array &KernelWriter::newArray(Array::Category Kind, unsigned Of) {
  Result.Arrays.push_back(
      {"a" + utostr(Result.Arrays.size()), chooseType(Kind), Kind, Of});
  Array &A = Result.Arrays.back();
  if (Kind != Array::Data)
    A.Layout = Kind == Array::Walked ? Array::Slabs : Array::Common;
  return A;
}

Array &KernelWriter::dataArray() {
  SmallVector<Array *> Existing;
  for (Array &A : Result.Arrays)
    if (A.Kind == Array::Data && A.Layout != Array::Common)
      Existing.push_back(&A);
  if (!Existing.empty() &&
      (Result.Arrays.size() >= MaxArrays || Rng.percent(12)))
    return *Rng.pick(Existing);
  Array &A = newArray();
  A.Indirect = Rng.percent(6);
  A.Restrict = !A.Indirect && Rng.percent(4);
  return A;
}

void KernelWriter::chooseLayout(Array &A, StringRef Subscript) {
  if (!Loops.empty() && Loops.front().Divided &&
      Subscript.contains(Loops.front().Index))
    A.Layout = Array::Common;
  else if (!Result.NeedsWarps && Rng.percent(15))
    A.Layout = Array::Columns;
  else
    A.Layout = Array::Slabs;
}

std::string KernelWriter::element(Array &A, const std::string &Subscript) {
  if (A.Layout == Array::Undecided)
    chooseLayout(A, Subscript);
  std::string Base = A.Indirect ? "(*" + A.Name + ")" : A.Name;
  if (A.Layout == Array::Common)
    return expand("$0[$1]", {Base, Subscript});
  bool Slabs = A.Layout == Array::Slabs;
  if (A.Spacing.empty()) {
    auto It = find_if(Result.Arrays, [&](const Array &B) { return &B == &A; });
    A.Spacing = scalar(Slabs ? Scalar::Slab : Scalar::ColumnPitch,
                       It - Result.Arrays.begin());
  }
  return expand(Slabs ? "$0[t * $2 + $1]" : "$0[($1) * $2 + t]",
                {Base, Subscript, A.Spacing});
}

std::string KernelWriter::load(const Array &A, const std::string &Place) {
  StringRef Fields = A.Type->Fields;
  if (Fields.empty())
    return expand("V($0)", {Place});
  if (Rng.percent(25))
    Fields = Fields.substr(Rng.between(1, Fields.size()) - 1, 1);
  std::vector<std::string> Values;
  for (char Field : Fields)
    Values.push_back(expand("V($0.$1)", {Place, {Field}}));
  return combine(Values);
}

std::string KernelWriter::readAny(const std::string &Subscript) {
  Array &A = dataArray();
  if (A.Layout == Array::Undecided && Rng.percent(10))
    A.Layout = Array::Common;
  return read(A, Subscript);
}

std::string KernelWriter::loadedIndex() {
  Array &Indices = newArray(Array::Indices);
  std::string Subscript = rowWalk();
  std::string Value =
      element(Indices, Rng.percent(40) ? Subscript + " + t" : Subscript);
  // Whatever overwrites an index, the address must not wrap into bounds.
  bool MayWrap = Indices.Type->size() == 8 ||
                 (IndexType == "u64" &&
                  Indices.Type->element().Kind == ElementType::Signed);
  return expand(MayWrap || Rng.percent(35) ? "I($0 & 127)" : "I($0)", {Value});
}

std::string KernelWriter::constant() {
  return expand("V($0)", {isReal() ? Rng.pick({"0.3", "-0.7", "0.9", "0.5"})
                                   : Rng.pick({"3", "5", "77", "0x9e3779b1"})});
}

/// Applies one of the functions that the kernel's feature brings.
std::string KernelWriter::sometimesApply(const std::string &Value) {
  StringRef Pattern;
  if (Uses == Feature::Intrinsics && Rng.percent(50))
    Pattern = Rng.pick(
        {"fastLog(__builtin_fabsf($0))", "fastExp(-__builtin_fabsf($0))",
         "fastTan($0)", "fastDivide($0, $1)", "fastDivide($1, $0)",
         "fastPow(__builtin_fabsf($0), $1)", "fastRsqrt(__builtin_fabsf($0))",
         "fastSqrt(__builtin_fabsf($0))"});
  else if (Uses == Feature::Assembly && Rng.percent(60))
    Pattern = Rng.pick({"scramble($0)", "fold($0)"});
  else if (Uses == Feature::NarrowClass && Rng.percent(12))
    Pattern = Rng.pick({"(-$0)", "fused($0, $1, $1)"});
  return Pattern.empty() ? Value : expand(Pattern, {Value, constant()});
}

std::string KernelWriter::combine(ArrayRef<std::string> Values) {
  std::string Total = sometimesApply(Values.front());
  for (const std::string &Value : Values.drop_front()) {
    StringRef Pattern =
        Rng.pick({"($0 + $1)", "($0 - $1)", "($0 * $2 + $1)", "($0 - $1 * $2)",
                  isReal() ? "($0 * $1)" : "($0 ^ $1)"});
    Total = expand(Pattern, {Total, Value, constant()});
  }
  return Total;
}

std::string KernelWriter::test(const std::string &Value, bool Seldom) {
  if (isReal())
    return expand(Seldom ? "$0 < V(-0.85)" : "$0 > 0", {Value});
  return expand(Seldom ? "$0 % 29 == 0" : "$0 & 4", {Value});
}
