//===- Contraction.h - Which products fuse into FMAs ------------*- C++ -*-===//
//
// The back end fuses a product into an addition that uses it in the same basic
// block, or that is its only use. Moving either, or forwarding a stored product
// to a load, would change that choice and with it the rounding.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_ANALYSIS_CONTRACTION_H
#define GPUOPT_ANALYSIS_CONTRACTION_H

#include "gpuopt/LLVM.h"

namespace gpuopt {

/// The operand of \p I that the back end would fuse into it, if any.
std::optional<unsigned> fusedOperand(const Instruction &I);

/// The uses through which the back end would, as \p F stands, fuse a product
/// into a sum in another block.
SmallVector<llvm::Use *> findDistantProducts(Function &F);

/// The uses through which fusable products reach stores that optimising \p L
/// could forward to loads.
SmallVector<llvm::Use *> findForwardableProducts(const Loop &L);

/// The uses through which products reach a sum of \p L by way of a phi or a
/// select, and so do not fuse unless a copy of \p L loses that.
SmallVector<llvm::Use *> findIndirectProducts(const Loop &L);

/// The uses through which fusable products of \p F reach memory, a callee or a
/// caller.
SmallVector<llvm::Use *> findEscapingProducts(Function &F);

/// The uses through which products of \p F reach what a constant could fold
/// away, such as a select or a factor of 1, and so bring them next to a sum.
SmallVector<llvm::Use *> findShieldedProducts(Function &F);

/// The uses by sums in other blocks of the products that only their other uses
/// keep in \p BB. Without those, LLVM would sink a product and fuse it.
SmallVector<llvm::Use *> findAnchoredProducts(BasicBlock &BB);

/// Whether there is a form of \p Product that never fuses.
bool canRound(const Value &Product);

/// Refuses a loop that stores a product which cannot be kept from fusing.
Error checkContractionIsStable(const Loop &L);

/// Refuses a function with an escaping or shielded product of that kind.
Error checkContractionIsStable(Function &F);

/// Refuses a loop that adds to a product of the iteration before: how often
/// that fuses depends on the unroll factor.
Error checkNoCarriedProduct(const Loop &L);

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_CONTRACTION_H
