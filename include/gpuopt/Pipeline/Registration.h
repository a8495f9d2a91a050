//===- Registration.h - Hook gpuopt into a pass builder ---------*- C++ -*-===//

#ifndef GPUOPT_PIPELINE_REGISTRATION_H
#define GPUOPT_PIPELINE_REGISTRATION_H

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace gpuopt {

/// Adds gpuopt to the default -O2 and -O3 pipelines, and makes its stages and
/// printers known by name.
void registerPasses(llvm::PassBuilder &PB);

} // namespace gpuopt

#endif // GPUOPT_PIPELINE_REGISTRATION_H
