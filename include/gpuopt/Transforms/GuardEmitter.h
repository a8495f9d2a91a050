//===- GuardEmitter.h - Guards and forms as instructions --------*- C++ -*-===//

#ifndef GPUOPT_TRANSFORMS_GUARDEMITTER_H
#define GPUOPT_TRANSFORMS_GUARDEMITTER_H

#include "gpuopt/Analysis/Guard.h"
#include "llvm/IR/IRBuilder.h"

namespace gpuopt {

/// Emits the invariant expressions of a nest ahead of it, each once, so its
/// builder must only move on to blocks that the earlier ones dominate.
///
/// SCEVExpander would do, were it not that this runs while the analyses are out
/// of date, and must not reuse instructions whose flags hold only where the
/// program executes them.
class GuardEmitter {
public:
  GuardEmitter(const Loop &Nest, IRBuilderBase &Builder)
      : Nest(Nest), Builder(Builder) {}

  Value *emit(const SCEV *S);
  /// Ends the builder's block with a branch to \p OnFailure if \p Checks fail,
  /// and leaves the builder in a new block where they hold.
  void emitBranches(const Guard &Checks, BasicBlock *OnFailure);

private:
  Value *emitUncached(const SCEV *S);
  Value *hoistCopy(Value *V);
  void branchUnless(ArrayRef<Guard::Comparison> All, BasicBlock *OnFailure);

  const Loop &Nest;
  IRBuilderBase &Builder;
  DenseMap<const SCEV *, Value *> Emitted;
};

/// \p Pointer as an integer that compares with those of other address spaces.
Value *genericAddress(Value *Pointer, IRBuilderBase &Builder);

/// Puts a new preheader before \p L and returns it. The old one is left without
/// a terminator, with \p Builder at its end.
BasicBlock *openPreheader(const Loop &L, IRBuilderBase &Builder);

} // namespace gpuopt

#endif // GPUOPT_TRANSFORMS_GUARDEMITTER_H
