//===- Export.h - The folder of cases for a GPU -----------------*- C++ -*-===//
//
// gpuopt-fuzz writes the folder and gpuopt-replay reads it. Each line of the
// index is a module's name, the plans that are legal for the case with commas
// between them or NoPlans, and a launch, with a space after each of the first two.
//
//===----------------------------------------------------------------------===//

#ifndef GPUOPT_TEST_CASE_EXPORT_H
#define GPUOPT_TEST_CASE_EXPORT_H

#include "llvm/ADT/Twine.h"

namespace gpuopt::test {

constexpr llvm::StringLiteral IndexFile = "cases.txt";
constexpr llvm::StringLiteral NoPlans = "-";
constexpr llvm::StringLiteral RuntimeFile = "libcudart.so";

/// The two compilations of each module: without gpuopt and with it.
enum Build { Before, After };

/// Returns a name such as `STEM.before.so`.
inline std::string buildFile(const llvm::Twine &Stem, Build Which,
                             llvm::StringRef Extension) {
  return (Stem + (Which == Before ? ".before." : ".after.") + Extension).str();
}

} // namespace gpuopt::test

#endif
