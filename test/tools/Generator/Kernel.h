//===- Kernel.h - A generated kernel and what its inputs mean ---*- C++ -*-===//

#ifndef GPUOPT_TEST_GENERATOR_KERNEL_H
#define GPUOPT_TEST_GENERATOR_KERNEL_H

#include "Case/Launch.h"
#include <deque>

namespace gpuopt::test {

/// The type of an array's elements: a scalar, or a struct of equal scalars.
/// A class of numerics.h has no fields here, and is as large as its alignment.
struct DataType {
  llvm::StringRef Name;
  /// The scalar's name, in the source as in launch descriptions.
  llvm::StringRef Scalar;
  /// One letter for each field.
  llvm::StringRef Fields = "";
  /// Zero for the scalar's own alignment.
  unsigned OverAlignment = 0;

  const ElementType &element() const { return *ElementType::find(Scalar); }
  bool isReal() const { return element().Kind == ElementType::Float; }
  int64_t size() const {
    return std::max<int64_t>(element().Size * Fields.size(), alignment());
  }
  int64_t alignment() const { return std::max(element().Size, OverAlignment); }
};

/// An integer parameter.
struct Scalar {
  enum Category {
    /// The trip count of a loop at the depth `Of`.
    Count,
    /// The number of elements that a grid-stride loop covers.
    GridCount,
    /// How many of the threads have work.
    ThreadCount,
    /// The length of a row that holds the count `Of`.
    Pitch,
    /// A place in or just after the range of the count `Of`.
    Position,
    /// Where a counter starts so that it wraps within the count `Of`.
    WrapStart,
    /// Minus the parameter `Of`.
    Negation,
    /// The length of a row with an element for each thread.
    ColumnPitch,
    /// The distance between the threads' parts of the array `Of`.
    Slab,
    Step,
    Stride,
    ForwardStride,
    BackwardStride,
    Distance
  };

  Category Kind;
  unsigned Of = 0;
};

/// A pointer parameter.
struct Array {
  enum Category {
    Data,
    /// Subscripts of other arrays.
    Indices,
    /// Each element is the count `Of`.
    Bound,
    /// Multiples of the count `Of`, as in a sparse matrix's row offsets.
    Offsets,
    /// Data that a pointer walks over for the count `Of`.
    Walked,
    /// What one atomic operation alone accesses.
    Atomic
  };
  /// Where element I of thread T is.
  enum Arrangement {
    Undecided,
    /// T * slab + I
    Slabs,
    /// I * pitch + T
    Columns,
    /// I
    Common
  };

  std::string Name;
  const DataType *Type;
  Category Kind = Data;
  unsigned Of = 0;
  Arrangement Layout = Undecided;
  /// The parameter that holds the slab or the pitch.
  std::string Spacing = "";
  bool Written = false;
  bool Restrict = false;
  /// The kernel loads the pointer from memory. It takes three parameters: where
  /// the pointer is, where it may store a new one, and the new one.
  bool Indirect = false;
};

/// Its parameters are the arrays and then the scalars.
struct Kernel {
  std::string Name;
  std::string Source;
  std::deque<Array> Arrays;
  std::vector<Scalar> Scalars;
  bool SignedIndex = true;
  /// Shuffles need every lane of a warp.
  bool NeedsWarps = false;
  /// All parameters are fields of one struct.
  bool Bundled = false;
  /// Its launches have several blocks along this many dimensions; with none
  /// they are small.
  unsigned GridDimensions = 0;
};

/// No launch has larger blocks.
constexpr unsigned MaxBlockSize = 64;

/// The declarations that must precede generated kernels.
std::string commonDeclarations();

/// With \p ForGrids, the kernel is of a kind that can run on another grid.
Kernel generateKernel(uint64_t Seed, bool ForGrids);

} // namespace gpuopt::test

#endif
