//===- Values.cpp - Write, print and compare memory -----------------------===//

#include "Case/Values.h"
#include "Case/Random.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include <cmath>
#include <cstring>

using namespace llvm;
using namespace gpuopt::test;

static void storeBits(uint64_t Bits, const ElementType &Type, uint8_t *Out) {
  std::memcpy(Out, &Bits, Type.Size);
}

static APInt loadBits(const ElementType &Type, const uint8_t *Data) {
  uint64_t Bits = 0;
  std::memcpy(&Bits, Data, Type.Size);
  return APInt(8 * Type.Size, Bits);
}

static double loadReal(const ElementType &Type, const uint8_t *Data) {
  return APFloat(*Type.Semantics, loadBits(Type, Data)).convertToDouble();
}

static uint64_t realBits(double Value, const ElementType &Type) {
  APFloat Real(Value);
  bool Inexact = false;
  Real.convert(*Type.Semantics, APFloat::rmNearestTiesToEven, &Inexact);
  return Real.bitcastToAPInt().getZExtValue();
}

static uint64_t integerBits(int64_t Value, const ElementType &Type) {
  return Type.Semantics ? realBits(Value, Type) : Value;
}

/// Random reals have a magnitude in [1/16, 1), so that long recurrences stay
/// finite, and a full significand, so that a changed rounding shows.
static uint64_t randomBits(Random &Rng, const ElementType &Type) {
  uint64_t Bits = Rng.bits();
  if (!Type.Semantics)
    return Bits;
  unsigned FractionBits = APFloat::semanticsPrecision(*Type.Semantics) - 1;
  uint64_t Exponent =
      APFloat::semanticsMaxExponent(*Type.Semantics) - Rng.between(1, 4);
  uint64_t Sign = uint64_t{1} << (8 * Type.Size - 1);
  return (Bits & (Sign | maskTrailingOnes<uint64_t>(FractionBits))) |
         Exponent << FractionBits;
}

Error gpuopt::test::encode(const Literal &Value, const ElementType &Type,
                           const AddressMap &Addresses, uint8_t *Out) {
  if (Value.Kind == Literal::Integer)
    storeBits(integerBits(Value.Int, Type), Type, Out);
  else if (Value.Kind == Literal::Real && Type.Semantics)
    storeBits(realBits(Value.Fraction, Type), Type, Out);
  else if (Value.Kind == Literal::Address && !Type.Semantics && Type.Size == 8)
    storeBits(Addresses.lookup(Value.Buffer) + Value.Int * Value.Scale, Type,
              Out);
  else
    return createStringError(
        Twine(Value.Kind == Literal::Real ? "a real number" : "an address") +
        " does not convert to " + Type.Name);
  return Error::success();
}

Error gpuopt::test::fill(const Buffer &B, const AddressMap &Addresses,
                         uint8_t *Out) {
  const Contents &C = B.Initial;
  const ElementType &Type = *B.Type;
  for (uint64_t I = 0; I < B.Count; ++I, Out += Type.Size) {
    Random Rng(C.Seed + I);
    if (C.Kind == Contents::Random)
      storeBits(randomBits(Rng, Type), Type, Out);
    else if (C.Kind == Contents::Range)
      storeBits(integerBits(Rng.between(C.Low, C.High), Type), Type, Out);
    else if (C.Kind == Contents::Iota)
      storeBits(integerBits(C.First + I * C.Step, Type), Type, Out);
    else if (Error E =
                 encode(C.Values[I % C.Values.size()], Type, Addresses, Out))
      return E;
  }
  return Error::success();
}

std::string gpuopt::test::formatElement(const ElementType &Type,
                                        const uint8_t *Data) {
  if (!Type.Semantics)
    return toString(loadBits(Type, Data), 10, Type.Kind == ElementType::Signed);
  // Enough digits to tell any two values apart.
  std::string Text;
  raw_string_ostream(Text) << format("%.*g", Type.Size == 8 ? 17 : 9,
                                     loadReal(Type, Data));
  return Text;
}

static bool isSame(const ElementType &Type, const uint8_t *Before,
                   const uint8_t *After, double Tolerance) {
  if (std::memcmp(Before, After, Type.Size) == 0)
    return true;
  if (!Type.Semantics)
    return false;
  double X = loadReal(Type, Before);
  double Y = loadReal(Type, After);
  if (std::isnan(X) && std::isnan(Y))
    return true;
  return std::abs(X - Y) < Tolerance * std::max(1.0, std::abs(X));
}

Error gpuopt::test::compareElements(StringRef Name, const ElementType &Type,
                                    ArrayRef<uint8_t> Before,
                                    ArrayRef<uint8_t> After, double Tolerance) {
  for (size_t At = 0; At < Before.size(); At += Type.Size)
    if (!isSame(Type, &Before[At], &After[At], Tolerance))
      return createStringError(Name + "[" + Twine(At / Type.Size) + "] is " +
                               formatElement(Type, &After[At]) +
                               " but should be " +
                               formatElement(Type, &Before[At]));
  return Error::success();
}
