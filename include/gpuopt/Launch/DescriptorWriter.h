//===- DescriptorWriter.h - Store a descriptor in a module ------*- C++ -*-===//

#ifndef GPUOPT_LAUNCH_DESCRIPTORWRITER_H
#define GPUOPT_LAUNCH_DESCRIPTORWRITER_H

#include "gpuopt/Analysis/LaunchSummary.h"
#include "gpuopt/Launch/Descriptor.h"
#include "gpuopt/Plan/VariantPlan.h"

namespace gpuopt {

class DescriptorWriter {
public:
  /// \p Summary is of \p Source, the copy of a kernel that its variants derive
  /// from.
  DescriptorWriter(Function &Source, LaunchSummary &Summary,
                   llvm::FunctionAnalysisManager &FAM)
      : Source(Source), Summary(Summary), FAM(FAM) {}

  /// Returns the index by which rules refer to \p Variant.
  unsigned addVariant(const Function &Variant, const VariantPlan &Plan,
                      unsigned Registers, bool Splits,
                      const Architecture &Arch);
  void addRule(const LaunchRule &Rule) { Rules.push_back(Rule); }
  void enableProfiling(StringRef Key) { ProfileKey = addString(Key); }
  /// Does nothing, and returns false, if there is no variant.
  bool write(Function &Kernel) const;

private:
  uint32_t addString(StringRef Text);

  Function &Source;
  LaunchSummary &Summary;
  llvm::FunctionAnalysisManager &FAM;
  SmallVector<LaunchRule, 0> Rules;
  SmallVector<descriptor::Variant, 0> Variants;
  SmallVector<descriptor::Multiple> Multiples;
  std::string Strings;
  uint32_t ProfileKey = descriptor::NotProfiled;
};

} // namespace gpuopt

#endif // GPUOPT_LAUNCH_DESCRIPTORWRITER_H
