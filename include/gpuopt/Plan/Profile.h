//===- Profile.h - Measured times of a kernel's plans -----------*- C++ -*-===//

#ifndef GPUOPT_PLAN_PROFILE_H
#define GPUOPT_PLAN_PROFILE_H

#include "gpuopt/Plan/VariantPlan.h"
#include "llvm/ADT/StringMap.h"
#include <map>

namespace gpuopt {

/// What tells a profile's entries apart, besides the launch.
struct KernelIdentity {
  std::string Name;
  /// A hash of the kernel as LLVM hands it over.
  std::string Source;
  std::string Architecture;

  KernelIdentity() = default;
  explicit KernelIdentity(const Function &Kernel);

  /// The start of an entry, without the brace.
  std::string asJSONMembers() const;
};

struct TunedRule {
  LaunchRule Rule;
  /// Missing for the kernel under its own name.
  std::optional<VariantPlan> Winner;
};

class Profile {
public:
  struct Timing {
    uint32_t Launches;
    double Nanoseconds;
  };

  /// The times that one run measured for like launches.
  struct Entry {
    KernelIdentity Kernel;
    std::vector<uint32_t> Grid;
    std::vector<uint32_t> Block;
    uint32_t Iterations = UINT32_MAX;
    /// The plan that the model would have launched.
    std::string Model;
    std::map<std::string, Timing> Plans;
  };

  /// An error names the file and the place in it.
  static Expected<Profile> read(StringRef Path);

  /// The rules for the launches that were measured, and those near them. Fails
  /// if the profile knows the kernel only from other source or another
  /// architecture.
  Expected<std::vector<TunedRule>> rulesFor(const KernelIdentity &Kernel) const;

private:
  std::string Path;
  llvm::StringMap<std::vector<Entry>> ByKernel;
};

} // namespace gpuopt

#endif // GPUOPT_PLAN_PROFILE_H
