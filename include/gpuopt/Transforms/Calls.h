//===- Calls.h - Inline and specialise calls --------------------*- C++ -*-===//

#ifndef GPUOPT_TRANSFORMS_CALLS_H
#define GPUOPT_TRANSFORMS_CALLS_H

#include "gpuopt/LLVM.h"
#include "llvm/ADT/MapVector.h"
#include <map>

namespace gpuopt {

/// Inlines \p Call. Returns the calls that came with the callee's body.
SmallVector<llvm::CallBase *> inlineCall(llvm::CallBase &Call);

/// Whether \p Call knows more of a pointer argument than the callee does: its
/// memory space, or that `__restrict__` keeps its memory constant.
bool canSpecialize(const llvm::CallBase &Call);

/// Redirects calls to private copies of their callees that know those facts.
class Specializer {
public:
  void specialize(llvm::CallBase &Call);
  SmallVector<Function *> copies() const;

private:
  using Facts = SmallVector<std::pair<unsigned, bool>>;
  llvm::MapVector<std::pair<Function *, Facts>, Function *,
                  std::map<std::pair<Function *, Facts>, unsigned>>
      Copies;
};

/// Replaces \p Calls, which are equal, with one ahead of \p L.
void hoistCalls(ArrayRef<llvm::CallBase *> Calls, const Loop &L);

} // namespace gpuopt

#endif // GPUOPT_TRANSFORMS_CALLS_H
