//===- Compat.h - What differs between LLVM 21 and 22 -----------*- C++ -*-===//

#ifndef GPUOPT_COMPAT_H
#define GPUOPT_COMPAT_H

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/IntrinsicInst.h"
#if LLVM_VERSION_MAJOR >= 22
#include "llvm/Plugins/PassPlugin.h"
#else
#include "llvm/Passes/PassPlugin.h"
#endif

namespace gpuopt {

/// Whether the back end fuses a float or double product that has one use,
/// whichever block it is in.
constexpr bool FusesAcrossBlocks = LLVM_VERSION_MAJOR >= 22;

/// Returns an object whose destructor calls \p Action.
template <typename Callable> [[nodiscard]] auto onScopeExit(Callable Action) {
#if LLVM_VERSION_MAJOR >= 22
  return llvm::scope_exit(std::move(Action));
#else
  return llvm::make_scope_exit(std::move(Action));
#endif
}

/// The number of bytes that \p Call writes, if that is a constant.
inline std::optional<llvm::APInt>
lengthInBytes(const llvm::MemIntrinsic &Call) {
#if LLVM_VERSION_MAJOR >= 22
  return Call.getLengthInBytes();
#else
  if (const auto *Length = llvm::dyn_cast<llvm::ConstantInt>(Call.getLength()))
    return Length->getValue();
  return std::nullopt;
#endif
}

} // namespace gpuopt

#endif // GPUOPT_COMPAT_H
