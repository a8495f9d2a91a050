//===- FormulaBuilder.h - Formulas for a kernel's values --------*- C++ -*-===//

#ifndef GPUOPT_ANALYSIS_FORMULABUILDER_H
#define GPUOPT_ANALYSIS_FORMULABUILDER_H

#include "gpuopt/Analysis/Formula.h"
#include "gpuopt/LLVM.h"
#include <map>

namespace gpuopt {

/// A scalar among a kernel's arguments, which may be a member of a struct.
struct ParameterField {
  const llvm::Argument *Of;
  int64_t Offset;

  static std::optional<ParameterField> find(const Value *V);
};

/// Collects the formulas of one kernel, each node once.
class FormulaBuilder {
public:
  /// The nodes that are kept for pointers, so that which regions a footprint
  /// has does not depend on what else was asked.
  static constexpr unsigned PointerNodes = 24;

  FormulaBuilder(const LoopInfo &LI, const DominatorTree &DT);

  /// An integer, or a pointer that is a parameter, as \p At sees it.
  Formula value(const Value *V, const BasicBlock &At);
  /// The offsets from \p Base of the \p Size bytes at \p Pointer.
  Formula bytes(const Value *Pointer, uint64_t Size, const Value *Base,
                const BasicBlock &At);
  /// Roughly how often \p L repeats; unknown if that depends on memory.
  Formula trips(const Loop &L);

  Formula constant(int64_t N);
  Formula combine(FormulaNode::Operation Op, Formula First, Formula Second);

  ArrayRef<FormulaNode> nodes() const { return Nodes; }

private:
  struct Counter;

  static std::optional<Counter> findCounter(const PHINode &Phi, const Loop &L);
  Formula intern(FormulaNode Node, bool IsExact, bool IsPointer = false);
  Formula wrap(Formula F, unsigned Bits, bool Signed);
  Formula extended(const Value *V, bool Signed, const BasicBlock &At);
  Formula minusOne(Formula F) {
    return combine(FormulaNode::Add, F, constant(-1));
  }
  Formula compute(const Value *V, const BasicBlock &At);
  Formula arithmetic(const Instruction &I, const BasicBlock &At);
  Formula counter(const PHINode &Phi, const BasicBlock &At);
  Formula applyTests(Formula F, const Value *V, const BasicBlock &At);

  const LoopInfo &LI;
  const DominatorTree &DT;
  std::vector<FormulaNode> Nodes;
  /// For each node, whether it depends on nothing unknown.
  std::vector<bool> Exact;
  std::map<std::tuple<unsigned, unsigned, unsigned, unsigned, int64_t>, Formula>
      Interned;
  DenseMap<std::pair<const Value *, const BasicBlock *>, Formula> Cache;
  unsigned Depth = 0;
};

/// Prints \p F, naming parameters after those of \p Kernel.
void printFormula(Formula F, ArrayRef<FormulaNode> Nodes,
                  const Function &Kernel, raw_ostream &OS);

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_FORMULABUILDER_H
