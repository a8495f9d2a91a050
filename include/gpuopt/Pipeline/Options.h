//===- Options.h - The command line -----------------------------*- C++ -*-===//

#ifndef GPUOPT_PIPELINE_OPTIONS_H
#define GPUOPT_PIPELINE_OPTIONS_H

#include "gpuopt/Plan/Profile.h"
#include "gpuopt/Plan/Settings.h"
#include "gpuopt/Plan/VariantPlan.h"
#include "gpuopt/Target/Ptxas.h"

namespace gpuopt {

/// The planner's settings from the -gpuopt-* options.
Settings settingsFromOptions();

ArrayRef<VariantPlan> forcedVariants();

/// The ptxas that the options name, or else that of \p Job, with the flags of
/// \p Job; or the reason that there is none.
Expected<Ptxas> ptxasFromOptions(const std::optional<AssemblerJob> &Job);

/// How the PTX will be assembled, if the options say so.
std::optional<AssemblerJob> assemblerJobFromOptions();

bool rewritesHostAtAnyLevel();

/// Whether to run the IR verifier after each stage.
bool shouldVerifyStages();

bool shouldGenerateProfile();

/// The profile to use, which is empty if none was named.
Expected<Profile> profileFromOptions();

} // namespace gpuopt

#endif // GPUOPT_PIPELINE_OPTIONS_H
