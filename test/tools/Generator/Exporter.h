//===- Exporter.h - Write the folder of cases for a GPU ---------*- C++ -*-===//

#ifndef GPUOPT_TEST_GENERATOR_EXPORTER_H
#define GPUOPT_TEST_GENERATOR_EXPORTER_H

#include "Case/Launch.h"
#include "Generator/Toolchain.h"
#include "llvm/ADT/ArrayRef.h"

namespace gpuopt::test {

class Exporter {
public:
  /// Makes the folder, with the runner and the CUDA runtime in it.
  static llvm::Expected<Exporter> create(const std::string &Folder);

  /// Adds both builds of the module at \p Stem, whose bitcode must exist,
  /// under the name of its first kernel.
  llvm::Error addModule(const Toolchain &Tools, const std::string &Stem,
                        llvm::ArrayRef<llvm::StringRef> Kernels) const;
  void addCase(llvm::StringRef Module, const Launch &L,
               llvm::ArrayRef<llvm::StringRef> LegalPlans);
  /// Writes the index.
  llvm::Error finish() const;

private:
  explicit Exporter(std::string Folder) : Folder(std::move(Folder)) {}

  std::string Folder;
  std::string Index;
};

} // namespace gpuopt::test

#endif
