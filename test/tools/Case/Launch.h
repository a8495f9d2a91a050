//===- Launch.h - A kernel launch and its inputs ----------------*- C++ -*-===//
//
// The CPU executor, the generator and the GPU runner all describe a test case
// this way. docs/testing.md gives the syntax, for example
//
//   a=f32[64] b=u32[9]@4:range(0,63) gather<<<1,32>>>(a, a+1, b, 9)
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_TEST_CASE_LAUNCH_H
#define GPUOPT_TEST_CASE_LAUNCH_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <array>
#include <string>
#include <vector>

namespace llvm {
struct fltSemantics;
} // namespace llvm

namespace gpuopt::test {

struct ElementType {
  enum Category { Signed, Unsigned, Float, Pointer };

  llvm::StringRef Name;
  unsigned Size;
  Category Kind;
  const llvm::fltSemantics *Semantics = nullptr;

  /// Returns the type with a name such as "u8" or "f32", or null.
  static const ElementType *find(llvm::StringRef Name);
};

/// A number, or an address in a buffer. A null pointer is the integer 0.
struct Literal {
  enum Category { Integer, Real, Address };

  Category Kind = Integer;
  /// An integer's value, or an address's offset in units of `Scale` bytes.
  int64_t Int = 0;
  double Fraction = 0;
  std::string Buffer;
  unsigned Scale = 1;

  static Literal integer(int64_t Value) { return {Integer, Value, 0, "", 1}; }
  static Literal address(llvm::StringRef Buffer, int64_t Offset,
                         unsigned Scale) {
    return {Address, Offset, 0, Buffer.str(), Scale};
  }
};

/// What a buffer holds at the launch. Element I of a Random or Range buffer
/// depends on Seed + I alone.
struct Contents {
  enum Category { Random, Range, Iota, List };

  Category Kind = Random;
  int64_t Seed = 0;
  /// A Range's inclusive bounds.
  int64_t Low = 0, High = 0;
  /// An Iota's first value and increment.
  int64_t First = 0, Step = 1;
  /// A List's values, repeated to the end of the buffer.
  std::vector<Literal> Values;

  /// Makes the element at \p Index the first one.
  void startAt(int64_t Index) {
    Seed += Index;
    First += Index * Step;
  }
};

struct Buffer {
  /// What cudaMalloc guarantees.
  static constexpr unsigned Alignment = 256;

  std::string Name;
  const ElementType *Type = nullptr;
  uint64_t Count = 0;
  /// The start's distance in bytes from a multiple of Alignment.
  unsigned Skew = 0;
  Contents Initial;

  uint64_t size() const { return Count * Type->Size; }
};

/// One literal, or the scalar fields of a struct in order.
using Argument = std::vector<Literal>;
using Dim3 = std::array<unsigned, 3>;

inline uint64_t volume(const Dim3 &D) { return uint64_t{D[0]} * D[1] * D[2]; }

struct Launch {
  std::vector<Buffer> Buffers;
  std::string Kernel;
  Dim3 Grid = {1, 1, 1};
  Dim3 Block = {1, 1, 1};
  unsigned SharedBytes = 0;
  std::vector<Argument> Arguments;
  /// Buffers and variables to print after the launch.
  std::vector<std::string> Printed;
};

/// Parses declarations and launches. Each launch gets its own copy of the
/// buffers declared before it.
llvm::Expected<std::vector<Launch>> parseLaunches(llvm::StringRef Text);

/// Prints `kernel<<<grid,block>>>(arguments)`.
void printCall(llvm::raw_ostream &OS, const Launch &L);

/// Prints the buffers and the call, as parseLaunches reads them.
llvm::raw_ostream &operator<<(llvm::raw_ostream &OS, const Launch &L);

} // namespace gpuopt::test

#endif
