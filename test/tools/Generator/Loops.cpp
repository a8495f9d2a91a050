//===- Loops.cpp - Forms of loops and of their subscripts -----------------===//

#include "Generator/KernelWriter.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace gpuopt::test;

KernelWriter::Loop &KernelWriter::beginLoop(Scalar::Category Kind) {
  Loops.push_back({"i" + utostr(depth()), count(Kind)});
  return Loops.back();
}

void KernelWriter::closeLoop() {
  close();
  Loops.pop_back();
}

void KernelWriter::openCountedLoop(StringRef Extra) {
  Loop &L = beginLoop();
  L.BelowCount = Extra.empty();
  std::string Count = scalarName(L.Count) + Extra.str();
  if (Rng.percent(4))
    line(
        Rng.pick({"#pragma unroll 3", "#pragma unroll 8", "#pragma nounroll"}));
  StringRef Form = "for (I $0 = 0; $0 < $1; ++$0)";
  if (Rng.percent(35))
    Form = Rng.pick(
        {"for (I $0 = 0; $0 != $1; ++$0)", "for (I $0 = 1; $0 < $1; ++$0)",
         "for (I $0 = $1; $0-- > 0;)", "for (i32 $0 = $1 - 1; $0 >= 0; --$0)",
         "for (i32 $0 = 0; $0 <= i32($1) - 1; ++$0)",
         "for (i16 $0 = 0; $0 < $1; ++$0)"});
  open(Form, {L.Index, Count});
}

void KernelWriter::openDividedLoop() {
  bool GridStride = Rng.percent(70);
  Loop &L = beginLoop(GridStride ? Scalar::GridCount : Scalar::Count);
  L.Divided = true;
  L.BelowCount = GridStride;
  if (GridStride)
    return open(
        "for (I $0 = t; $0 < $1; $0 += gridDim.x * blockDim.x$2)",
        {L.Index, scalarName(L.Count),
         Result.GridDimensions == 2 ? " * gridDim.y * blockDim.y" : ""});
  open("for (I $0 = u16($1[t]); $0 < u16($1[t + 1]); ++$0)",
       {L.Index, newArray(Array::Offsets, L.Count).Name});
}

void KernelWriter::openLoopOverThreads() {
  Loop &L = beginLoop(Scalar::ThreadCount);
  L.Divided = L.BelowCount = true;
  open("if (I $0 = t; $0 < $1)", {L.Index, scalarName(L.Count)});
}

void KernelWriter::openTriangularLoop() {
  Loop Outer = Loops.back();
  Loops.push_back({"i" + utostr(depth()), Outer.Count, Outer.BelowCount});
  open(Rng.pick({"for (I $0 = $1; $0 < $2; ++$0)",
                 "for (I $0 = $1 + 1; $0 < $2; ++$0)",
                 "for (I $0 = 0; $0 < $1; ++$0)",
                 "for (I $0 = 0; $0 <= $1; ++$0)"}),
       {index(), Outer.Index, scalarName(Outer.Count)});
}

void KernelWriter::openWrappingLoop() {
  Loop &L = beginLoop();
  std::string Type = Rng.pick({"u8", "u16", "u32", "u32"});
  std::string Start = scalar(Scalar::WrapStart, L.Count);
  open("for ($0 $1w = $2; $1w != $0($2 + $3); ++$1w)",
       {Type, L.Index, Start, scalarName(L.Count)});
  // Only 8-bit subscripts can jump back to 0 within a small buffer. Wider
  // counters wrap while an offset keeps the subscript small.
  if (Type == "u8")
    line("I $0 = $0w;", {L.Index});
  else
    line("I $0 = $1($0w + $1($2));",
         {L.Index, Type, scalar(Scalar::Negation, Result.Scalars.size() - 1)});
}

void KernelWriter::openLoopBoundedInMemory() {
  Loop &L = beginLoop();
  open(Rng.pick({"for (I $0 = 0; $0 < I(*$1); ++$0)",
                 "for (I $0 = 0; $0 < I(*$1 & 255); ++$0)"}),
       {L.Index, newArray(Array::Bound, L.Count).Name});
}

void KernelWriter::openLoop() {
  if (Loops.empty() && Rng.percent(14))
    return openDividedLoop();
  if (!Loops.empty() && !Loops.back().Divided && Rng.percent(22))
    return openTriangularLoop();
  if (Rng.percent(65))
    return openCountedLoop(Rng.percent(10) ? " + (t & 3)" : "");
  if (Rng.percent(25))
    return openWrappingLoop();
  if (Rng.percent(35))
    return openLoopBoundedInMemory();

  Loop &L = beginLoop();
  std::string Count = scalarName(L.Count);
  if (Rng.percent(15))
    return open("{ I $0 = 0; do", {L.Index},
                expand("} while (++$0 < $1); }", {L.Index, Count}));
  if (Rng.percent(20))
    return open("for (I $0 = 0; $0 < $1; $0 += $2)",
                {L.Index, Count, scalar(Scalar::Step)});
  open(Rng.pick({"for (I $0 = 0; $0 < $1; $0 += 2)",
                 "for (I $0 = 1; $0 <= $1; ++$0)",
                 "for (I $0 = t & 3; $0 < $1; ++$0)",
                 "for (I $0 = $1; $0 > 0; --$0)",
                 depth() == 1 ? "for (I $0 = 0; $0 < 100; ++$0)"
                              : "for (I $0 = 0; $0 < 12; ++$0)"}),
       {L.Index, Count});
}

std::string KernelWriter::pitchOf(const Loop &L) {
  return scalar(Scalar::Pitch, L.Count);
}

/// The index of one of the loops around the innermost one.
std::string KernelWriter::outerTerm() {
  return Loops[Rng.between(0, depth() - 2)].Index;
}

std::string KernelWriter::rowWalk() {
  if (depth() > 1 && Rng.percent(65))
    return expand("$0 * $1 + $2", {outerTerm(), pitch(), index()});
  return index();
}

std::string KernelWriter::walk() {
  if (Rng.percent(60))
    return rowWalk();
  if (depth() > 1 && Rng.percent(50))
    return expand("$0 * $1 + $2",
                  {index(), pitchOf(Loops[depth() - 2]), outerTerm()});

  // An unsigned subscript may wrap on the way, but must not end up negative.
  std::string Count = scalarName(Loops.back().Count);
  bool Reversible = Result.SignedIndex || Loops.back().BelowCount;
  if (Reversible && Rng.percent(20))
    return expand("($0 - 1 - $1)", {Count, index()});
  if (Reversible && Rng.percent(10))
    return expand("($0 + 1 - $1) * $2",
                  {index(), Count, scalar(Scalar::BackwardStride)});
  // Clamped to the edges, or wrapped around them.
  if (Rng.percent(20))
    return expand(Rng.pick({"clamp(I($0 + $1), I($2 - 1))",
                            "I(unsigned($0 + $1) % unsigned($2))"}),
                  {index(), scalar(Scalar::Distance), Count});
  if (Rng.percent(45))
    return expand("$0 * $1", {index(), scalar(Result.SignedIndex
                                                  ? Scalar::Stride
                                                  : Scalar::ForwardStride)});
  if (Rng.percent(55))
    return expand(Rng.pick({"$0 + $1", "$0 + $1", "(($0 + $1) & 31)"}),
                  {rowWalk(), scalar(Scalar::Distance)});
  return expand(Rng.pick({"2 * $0", "2 * $0 + 1", "3 * $0", "$0 / 2"}),
                {index()});
}

std::string KernelWriter::cell() {
  if (depth() > 2 && Rng.percent(70))
    return expand("$0 * $1 + $2",
                  {Loops[0].Index, pitchOf(Loops[1]), Loops[1].Index});
  if (depth() > 1 && Rng.percent(85))
    return outerTerm();
  return Rng.percent(60) ? "0" : position();
}
