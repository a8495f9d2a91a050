//===- PtxasFusion.h - What ptxas fuses by itself ---------------*- C++ -*-===//
//
// ptxas may fuse a mul and an add that have no rounding modes, and the product
// inside an approximate division. Its rules are not documented. So this writes
// a guess out with explicit roundings, and believes it only if the machine code
// is the same, or at least has as many FMAs and multiplications.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_TARGET_PTXASFUSION_H
#define GPUOPT_TARGET_PTXASFUSION_H

#include "gpuopt/Target/Ptxas.h"

namespace gpuopt {

/// The comment that gives the sum after it a number.
std::string numberSum(unsigned Number);

/// For each numbered sum of \p Code that ptxas fuses, which of its two inputs
/// is the product. Fails if ptxas fuses anything else, or might and there is no
/// \p Assembler to ask.
Expected<DenseMap<unsigned, unsigned>> findFusedByPtxas(const PTXModule &Code,
                                                        const Ptxas *Assembler);

} // namespace gpuopt

#endif // GPUOPT_TARGET_PTXASFUSION_H
