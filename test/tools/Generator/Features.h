//===- Features.h - Statements of the kernels with a feature ----*- C++ -*-===//

#ifndef GPUOPT_TEST_GENERATOR_FEATURES_H
#define GPUOPT_TEST_GENERATOR_FEATURES_H

#include "Generator/KernelWriter.h"

namespace gpuopt::test {

/// Writes a sum whose rounding changes if its product is moved or shared.
void fragileSum(KernelWriter &W);

/// Write what the kernel's feature puts before and after its loops.
void prologue(KernelWriter &W);
void epilogue(KernelWriter &W);

} // namespace gpuopt::test

#endif
