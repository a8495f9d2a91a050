//===- Publish.h - The symbols beside a kernel ------------------*- C++ -*-===//

#ifndef GPUOPT_LAUNCH_PUBLISH_H
#define GPUOPT_LAUNCH_PUBLISH_H

#include "gpuopt/Plan/VariantPlan.h"

namespace gpuopt {

/// Gives a finished copy of \p Source a name after \p Kernel and \p Plan, and
/// makes it visible like the former.
void publishVariant(Function &Variant, const Function &Source,
                    const Function &Kernel, const VariantPlan &Plan);

/// Adds a kernel that does nothing, visible like \p Kernel.
void publishEmptyKernel(StringRef Name, Function &Kernel);

} // namespace gpuopt

#endif // GPUOPT_LAUNCH_PUBLISH_H
