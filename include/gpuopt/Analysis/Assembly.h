//===- Assembly.h - What inline assembly does -------------------*- C++ -*-===//

#ifndef GPUOPT_ANALYSIS_ASSEMBLY_H
#define GPUOPT_ANALYSIS_ASSEMBLY_H

#include "gpuopt/Target/PTX.h"

namespace gpuopt {

/// The text of \p V, if it is inline assembly.
std::optional<StringRef> assemblyOf(const Value &V);

/// Gives the inline assembly \p Call another text.
void setAssembly(llvm::CallBase &Call, StringRef Text);

/// Whether \p I is inline assembly that only computes a value.
bool isPureAssembly(const Instruction &I);

/// Whether \p I is inline assembly that at most exchanges registers in its
/// warp.
bool staysInWarp(const Instruction &I);

/// Refuses a kernel with assembly that would not survive being copied, or
/// getting a register cap.
Error checkAssemblyMayChange(const Function &Kernel);

} // namespace gpuopt

#endif // GPUOPT_ANALYSIS_ASSEMBLY_H
