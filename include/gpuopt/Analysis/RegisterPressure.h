//===- RegisterPressure.h - Registers from liveness -------------*- C++ -*-===//

#ifndef GPUOPT_ANALYSIS_REGISTERPRESSURE_H
#define GPUOPT_ANALYSIS_REGISTERPRESSURE_H

#include "gpuopt/LLVM.h"
#include "llvm/IR/DataLayout.h"

namespace gpuopt {

/// The 32-bit registers that a value of type \p Ty occupies.
unsigned registersFor(llvm::Type *Ty, const llvm::DataLayout &DL);

/// Estimates registers as the most values that are live at once, plus what
/// ptxas keeps for itself.
class RegisterPressure {
public:
  explicit RegisterPressure(const Function &F);

  unsigned in(const Loop &L) const;
  unsigned inFunction() const { return Overall; }

private:
  DenseMap<const BasicBlock *, unsigned> Peak;
  unsigned Overall = 0;
};

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_REGISTERPRESSURE_H
