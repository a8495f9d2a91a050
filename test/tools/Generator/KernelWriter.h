//===- KernelWriter.h - The parts that kernels are made of ------*- C++ -*-===//
//
// Data is computed in a real or an unsigned type, `V`, so that no value makes
// an operation undefined. Subscripts are computed in the type `I`, and `t` is
// the thread's number in the grid.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_TEST_GENERATOR_KERNELWRITER_H
#define GPUOPT_TEST_GENERATOR_KERNELWRITER_H

#include "Case/Random.h"
#include "Generator/Kernel.h"
#include "llvm/ADT/ArrayRef.h"

namespace gpuopt::test {

/// Replaces $0 to $9. Braces order the evaluation of \p Arguments, which a seed
/// depends on; the operands of a function call have no such order.
std::string expand(llvm::StringRef Pattern,
                   llvm::ArrayRef<std::string> Arguments);

/// What a kernel uses besides plain C++.
enum class Feature {
  None,
  /// V is a half or bfloat16 class, whose operators are inline assembly.
  NarrowClass,
  /// V is _Float16.
  NativeHalf,
  /// The fast functions of the math library.
  Intrinsics,
  /// Other assembly that only computes.
  Assembly,
  /// Atomics, acquires, releases and fences outside loops.
  Ordering
};

class KernelWriter {
public:
  explicit KernelWriter(uint64_t Seed);

  /// Wraps the statements in a kernel.
  Kernel finish();

  Random Rng;

  // Statements.

  void line(llvm::StringRef Pattern,
            llvm::ArrayRef<std::string> Arguments = {});
  /// Starts a block that close() ends with \p Closer.
  void open(llvm::StringRef Pattern, llvm::ArrayRef<std::string> Arguments = {},
            std::string Closer = "}");
  void close();
  /// Stores in some or all of the fields of \p Place, an element of \p A.
  /// \p Operator is = or a compound assignment.
  void store(Array &A, const std::string &Place, llvm::StringRef Operator,
             const std::string &Value);
  /// Declares a variable of type V and returns its name.
  std::string variable(const std::string &Value);

  // Parameters.

  std::string scalar(Scalar::Category Kind, unsigned Of = 0);
  /// Adds the trip count of a loop at the next depth and returns its number.
  unsigned count(Scalar::Category Kind = Scalar::Count);
  static std::string scalarName(unsigned Number);
  Array &newArray(Array::Category Kind = Array::Data, unsigned Of = 0);
  /// Returns a new or, less often, an existing data array.
  Array &dataArray();
  void requireWarps() { Result.NeedsWarps = true; }
  void requireGrid(unsigned Dimensions) { Result.GridDimensions = Dimensions; }
  const Kernel &kernel() const { return Result; }

  // Loops (Loops.cpp).

  /// Opens a loop of any form.
  void openLoop();
  /// Opens a loop whose trip count is its count parameter plus \p Extra.
  void openCountedLoop(llvm::StringRef Extra = "");
  /// Opens a block that stands for a loop with an iteration in each thread.
  void openLoopOverThreads();
  void closeLoop();
  unsigned depth() const { return Loops.size(); }
  const std::string &index() const { return Loops.back().Index; }

  /// A subscript that changes in the innermost loop.
  std::string walk();
  /// A subscript of consecutive elements in the innermost loop.
  std::string rowWalk();
  /// A subscript that stays the same in the innermost loop.
  std::string cell();
  /// A parameter that is one of the innermost loop's indices, or its end.
  std::string position() {
    return scalar(Scalar::Position, Loops.back().Count);
  }
  /// A parameter that is about as long as the innermost loop.
  std::string pitch() { return pitchOf(Loops.back()); }

  // Expressions.

  std::string element(Array &A, const std::string &Subscript);
  /// The value of \p Place, an element of \p A, as a V.
  std::string load(const Array &A, const std::string &Place);
  std::string read(Array &A, const std::string &Subscript) {
    return load(A, element(A, Subscript));
  }
  /// Reads from any data array.
  std::string readAny(const std::string &Subscript);
  /// A subscript loaded from memory.
  std::string loadedIndex();
  std::string constant();
  /// Joins values of type V with random operators.
  std::string combine(llvm::ArrayRef<std::string> Values);
  /// A test of \p Value that holds often, or seldom.
  std::string test(const std::string &Value, bool Seldom);
  bool isReal() const { return Primary->isReal(); }
  Feature feature() const { return Uses; }

private:
  struct Loop {
    std::string Index;
    /// The number of its count parameter.
    unsigned Count;
    /// The index is known to be less than the count.
    bool BelowCount = false;
    /// Threads divide the iterations among them.
    bool Divided = false;
  };

  void chooseFeature(uint64_t Seed);
  std::string valueType() const;
  std::string sometimesApply(const std::string &Value);
  const DataType *chooseType(Array::Category Kind);
  void chooseLayout(Array &A, llvm::StringRef Subscript);
  std::vector<std::string> parameters(llvm::StringRef IntegerType) const;

  Loop &beginLoop(Scalar::Category Kind = Scalar::Count);
  void openDividedLoop();
  void openTriangularLoop();
  void openWrappingLoop();
  void openLoopBoundedInMemory();
  std::string pitchOf(const Loop &L);
  std::string outerTerm();

  Kernel Result;
  Feature Uses = Feature::None;
  /// Most arrays have this type, so that they may overlap.
  const DataType *Primary;
  llvm::StringRef IndexType;
  std::vector<Loop> Loops;
  std::vector<std::string> Closers;
  std::string Body;
  unsigned Variables = 0;
};

} // namespace gpuopt::test

#endif
