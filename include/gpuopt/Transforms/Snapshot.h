//===- Snapshot.h - Undo changes to a function ------------------*- C++ -*-===//

#ifndef GPUOPT_TRANSFORMS_SNAPSHOT_H
#define GPUOPT_TRANSFORMS_SNAPSHOT_H

#include "gpuopt/LLVM.h"
#include "llvm/IR/Attributes.h"

namespace gpuopt {

/// The body and attributes that a function had when this was made.
class Snapshot {
public:
  explicit Snapshot(Function &F);
  Snapshot(const Snapshot &) = delete;
  Snapshot &operator=(const Snapshot &) = delete;
  ~Snapshot();

  /// Gives the function that body and those attributes again.
  void restore();

private:
  Function &F;
  Function *Saved;
};

} // namespace gpuopt

#endif // GPUOPT_TRANSFORMS_SNAPSHOT_H
