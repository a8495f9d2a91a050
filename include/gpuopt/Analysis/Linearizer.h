//===- Linearizer.h - Turn index arithmetic into forms ----------*- C++ -*-===//
//
// CUDA indices are mostly 32 bits wide and are extended at the last moment,
// which ScalarEvolution sees through only where it can prove that nothing
// wraps. The linearizer computes the same expression in 64 bits. The two agree
// modulo 2^32, so they are equal whenever the wide one is in range: that is
// either promised by the no-wrap flags or left as an assumption for a guard.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_ANALYSIS_LINEARIZER_H
#define GPUOPT_ANALYSIS_LINEARIZER_H

#include "gpuopt/Analysis/LinearForm.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Operator.h"

namespace gpuopt {

/// A form, and the conditions under which it holds wherever the value is used.
struct Linearized {
  LinearForm Form;
  Assumptions Assumed;
  /// For a pointer, what the form is a byte offset from.
  Value *Base = nullptr;
};

class Linearizer {
public:
  /// \p Stable are loads in \p Nest that may be assumed not to change.
  Linearizer(const Loop &Nest, const LoopInfo &LI, ScalarEvolution &SE,
             ArrayRef<LoadInst *> Stable);

  /// Describes \p V, extended to 64 bits, as seen from inside \p User.
  std::optional<Linearized> integer(Value *V, bool Signed, const Loop &User);
  std::optional<Linearized> pointer(Value *V, const Loop &User);

private:
  /// A form that agrees with a value in the value's own width.
  struct Congruent : Linearized {
    /// Whether it also equals the value's extension.
    bool Exact = true;
  };
  using Result = std::optional<Congruent>;

  bool isInvariant(Value *V, Assumptions &Assumed, unsigned Depth = 0) const;
  Result visit(Value *V, bool Signed);
  Result visitUncached(Value *V, bool Signed);
  Result visitArithmetic(Instruction &I, bool Signed);
  Result visitClamp(Instruction &I);
  Result visitGEP(llvm::GEPOperator &GEP);
  Result visitInduction(PHINode &Phi, bool Signed);
  Result visitLeaf(Value *V, bool Signed);
  Result extend(Value *V, unsigned Bits, bool Signed);
  Result combine(unsigned Opcode, const Result &A, const Result &B);
  std::optional<Linearized> seenFrom(const Result &R, const Loop &User) const;

  const Loop &Nest;
  const LoopInfo &LI;
  ScalarEvolution &SE;
  llvm::Type *Int64;
  llvm::SmallPtrSet<const Value *, 4> Stable;
  DenseMap<std::pair<Value *, unsigned>, Result> Cache;
  unsigned Depth = 0;
};

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_LINEARIZER_H
