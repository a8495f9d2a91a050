//===- Launch.cpp - Element types and the printing of launches ------------===//

#include "Case/Launch.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace gpuopt::test;

const ElementType *ElementType::find(StringRef Name) {
  static const ElementType Types[] = {{"i8", 1, Signed},
                                      {"u8", 1, Unsigned},
                                      {"i16", 2, Signed},
                                      {"u16", 2, Unsigned},
                                      {"i32", 4, Signed},
                                      {"u32", 4, Unsigned},
                                      {"i64", 8, Signed},
                                      {"u64", 8, Unsigned},
                                      {"f16", 2, Float, &APFloat::IEEEhalf()},
                                      {"bf16", 2, Float, &APFloat::BFloat()},
                                      {"f32", 4, Float, &APFloat::IEEEsingle()},
                                      {"f64", 8, Float, &APFloat::IEEEdouble()},
                                      {"ptr", 8, Pointer}};
  for (const ElementType &Type : Types)
    if (Type.Name == Name)
      return &Type;
  return nullptr;
}

static void printLiteral(raw_ostream &OS, const Literal &Value) {
  switch (Value.Kind) {
  case Literal::Integer:
    OS << Value.Int;
    return;
  case Literal::Real:
    OS << format("%#g", Value.Fraction);
    return;
  case Literal::Address:
    OS << Value.Buffer;
    if (Value.Int)
      OS << (Value.Int > 0 ? "+" : "") << Value.Int
         << (Value.Scale == 1 ? "b" : "");
    return;
  }
}

static void printList(raw_ostream &OS, ArrayRef<Literal> Values) {
  OS << '{';
  interleaveComma(Values, OS, [&](const Literal &V) { printLiteral(OS, V); });
  OS << '}';
}

static void printContents(raw_ostream &OS, const Contents &C) {
  switch (C.Kind) {
  case Contents::Random:
    OS << "random(" << C.Seed << ')';
    return;
  case Contents::Range:
    OS << "range(" << C.Low << ',' << C.High << ',' << C.Seed << ')';
    return;
  case Contents::Iota:
    OS << "iota(" << C.First << ',' << C.Step << ')';
    return;
  case Contents::List:
    printList(OS, C.Values);
    return;
  }
}

static void printDim3(raw_ostream &OS, const Dim3 &D) {
  if (volume(D) == D[0])
    OS << D[0];
  else
    OS << '(' << D[0] << ',' << D[1] << ',' << D[2] << ')';
}

void gpuopt::test::printCall(raw_ostream &OS, const Launch &L) {
  OS << L.Kernel << "<<<";
  printDim3(OS, L.Grid);
  OS << ',';
  printDim3(OS, L.Block);
  if (L.SharedBytes)
    OS << ',' << L.SharedBytes;
  OS << ">>>(";
  interleaveComma(L.Arguments, OS, [&](const Argument &Fields) {
    if (Fields.size() == 1)
      printLiteral(OS, Fields.front());
    else
      printList(OS, Fields);
  });
  OS << ')';
}

raw_ostream &gpuopt::test::operator<<(raw_ostream &OS, const Launch &L) {
  for (const Buffer &B : L.Buffers) {
    OS << B.Name << '=' << B.Type->Name << '[' << B.Count << ']';
    if (B.Skew)
      OS << '@' << B.Skew;
    OS << ':';
    printContents(OS, B.Initial);
    OS << ' ';
  }
  printCall(OS, L);
  return OS;
}
