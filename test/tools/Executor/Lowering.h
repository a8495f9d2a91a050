//===- Lowering.h - Turn NVPTX IR into checked host IR ----------*- C++ -*-===//

#ifndef GPUOPT_TEST_EXECUTOR_LOWERING_H
#define GPUOPT_TEST_EXECUTOR_LOWERING_H

#include "Executor/Runtime.h"
#include "llvm/IR/IRBuilder.h"

namespace gpuopt::test {

/// Emits calls into the runtime, by address, before one instruction.
class HookBuilder : public llvm::IRBuilder<> {
public:
  /// An IR value of up to 64 bits, an integer or a host pointer.
  struct Operand {
    Operand(llvm::Value *V) : Dynamic(V) {}
    Operand(uint64_t Number) : Fixed(Number) {}
    template <typename T, typename = std::enable_if_t<std::is_const_v<T>>>
    Operand(T *Host) : Fixed(reinterpret_cast<uint64_t>(Host)) {}

    llvm::Value *Dynamic = nullptr;
    uint64_t Fixed = 0;
  };

  HookBuilder(llvm::Instruction *Before, Site Where)
      : IRBuilder(Before), Where(Where) {}

  template <typename Result, typename... Parameters, typename... Operands>
  llvm::Value *call(Result (*Hook)(Parameters...), Operands... Arguments) {
    static_assert(sizeof...(Parameters) == sizeof...(Operands));
    return callAddress(reinterpret_cast<uint64_t>(Hook),
                       std::is_void_v<Result> ? getVoidTy() : getInt64Ty(),
                       {Operand(Arguments)...});
  }

  /// Makes the thread fail with \p Problem unless \p Condition holds.
  void require(llvm::Value *Condition, const char *Problem) {
    call(hooks::require, Where, Condition, Problem);
  }

  /// Reinterprets the low bits of a hook's result.
  llvm::Value *fromWord(llvm::Value *Word, llvm::Type *Ty);

  const Site Where;

private:
  llvm::Value *callAddress(uint64_t Address, llvm::Type *Result,
                           llvm::ArrayRef<Operand> Arguments);
};

/// Fuses the multiplies and adds that the NVPTX back end would.
void contract(llvm::Function &F);

/// Fuses the multiplies and adds of inline assembly that ptxas is sure to.
void contractAssembly(llvm::Function &F);

/// Returns what the inline assembly \p Call computes, or null if it does more
/// than compute or has an unknown instruction.
llvm::Value *interpretAssembly(HookBuilder &B, llvm::CallBase &Call);

/// How a hook is told a scalar real type.
uint64_t formatOf(llvm::Type *Real);

/// Makes \p F's arithmetic flush subnormal numbers if its attributes say so,
/// and takes all other freedom from the host's back end.
void fixArithmetic(llvm::Function &F);

/// Emits the NVVM arithmetic intrinsic whose name is \p Name after
/// "llvm.nvvm.". Returns null if there is no such intrinsic here.
llvm::Value *emitMath(HookBuilder &B, llvm::StringRef Name,
                      llvm::ArrayRef<llvm::Value *> Operands, llvm::Type *Ty);

/// Replaces \p Call if it is inline assembly or its callee has no body that the
/// host can run. An unsupported call fails when it is reached.
void lowerCall(HookBuilder &B, llvm::CallBase &Call);

/// Adds the checks and hooks to \p F, which must be an exact copy of
/// \p Original, and lowers its arithmetic and calls.
void instrument(llvm::Function &F, const llvm::Function &Original,
                bool Contract);

} // namespace gpuopt::test

#endif
