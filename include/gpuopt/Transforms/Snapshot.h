//===- Snapshot.h - Undo changes to a function ------------------*- C++ -*-===//

#ifndef GPUOPT_TRANSFORMS_SNAPSHOT_H
#define GPUOPT_TRANSFORMS_SNAPSHOT_H

#include "gpuopt/LLVM.h"

namespace gpuopt {

/// Sets a function's body aside and gives it a copy to change. Keeping the very
/// instructions keeps their use-list order, on which later passes depend.
class Snapshot {
public:
  explicit Snapshot(Function &F);
  Snapshot(const Snapshot &) = delete;
  Snapshot &operator=(const Snapshot &) = delete;
  ~Snapshot();

  /// Gives the function its own body and attributes back; call it at most once.
  void restore();

  /// Exchanges the two bodies, to look at the old one.
  void swap();

private:
  Function &F;
  /// In no module, where nothing can trip over it.
  Function *Saved;
};

} // namespace gpuopt

#endif // GPUOPT_TRANSFORMS_SNAPSHOT_H
