//===- Arithmetic.h - Operations that can fuse ------------------*- C++ -*-===//
//
// Two pairs of operations can become one that rounds differently: a product and
// a sum become an FMA, and an approximate square root and its reciprocal become
// one approximation.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_ANALYSIS_ARITHMETIC_H
#define GPUOPT_ANALYSIS_ARITHMETIC_H

#include "gpuopt/Target/PTX.h"

namespace gpuopt {

/// The one instruction of \p V, if it is assembly such as `add.f16 $0,$1,$2`
/// that ptxas may fuse.
std::optional<PTXStatement> fusableAssembly(const Value &V);

/// Whether \p I is assembly with any instruction that ptxas may fuse.
bool containsFusableAssembly(const Instruction &I);

/// An addition or subtraction, in IR or in assembly.
bool isSum(const Value &V);
bool isProduct(const Value &V);
bool isApproximateRoot(const Value &V);

/// Whether \p I is the second operation of such a pair, whatever its operands.
bool mayAbsorb(const Instruction &I);

/// The first operation, if operand \p Index of \p I is that or its negation.
Instruction *absorbableOperand(const Instruction &I, unsigned Index);

bool flushesFloats(const Function &F);

/// Whether \p I takes a subnormal for zero, which it would no longer do once
/// LLVM had dropped it for an operand of one.
bool flushesSubnormals(const Instruction &I);

/// Whether \p I would give another result if its divisor became a constant.
bool dependsOnHiddenDivisor(const Instruction &I);

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_ARITHMETIC_H
