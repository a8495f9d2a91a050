//===- Formula.h - What the host can compute of a kernel --------*- C++ -*-===//
//
// A formula gives an interval that holds a value in every thread and iteration,
// from a launch's arguments and shape. The runtime evaluates formulas, so this
// header uses nothing of LLVM's.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_ANALYSIS_FORMULA_H
#define GPUOPT_ANALYSIS_FORMULA_H

#include <cstdint>

namespace gpuopt {

/// The index of a node. Operands precede their users.
using Formula = uint16_t;

/// The first node of every list.
constexpr Formula UnknownFormula = 0;
constexpr unsigned MaxFormulaNodes = 256;

/// Nodes compute with whole numbers, and give up on overflow. One stands for an
/// N-bit value if they agree modulo 2^N.
struct FormulaNode {
  enum Operation : uint16_t {
    Unknown,
    /// Value.
    Constant,
    /// The signed number of Bits bits at byte Value of the argument First.
    Parameter,
    /// The grid's or the block's extent along the dimension First.
    GridExtent,
    BlockExtent,
    /// First, wrapped into the range of Bits bits.
    Signed,
    Unsigned,
    /// From the least to the greatest value of First and Second.
    Between,
    Add,
    Multiply,
    /// Towards zero, and unknown unless Second is positive.
    Divide,
    Min,
    Max,
  };

  Operation Op = Unknown;
  uint16_t Bits = 0;
  uint16_t First = 0;
  uint16_t Second = 0;
  int64_t Value = 0;
};

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_FORMULA_H
