//===- Publish.h - Give a variant its symbol --------------------*- C++ -*-===//

#ifndef GPUOPT_LAUNCH_PUBLISH_H
#define GPUOPT_LAUNCH_PUBLISH_H

#include "gpuopt/Plan/VariantPlan.h"

namespace gpuopt {

/// Gives a finished copy of \p Source a name after \p Kernel and \p Plan, and
/// makes it visible like the former.
void publishVariant(Function &Variant, const Function &Source,
                    const Function &Kernel, const VariantPlan &Plan);

} // namespace gpuopt

#endif // GPUOPT_LAUNCH_PUBLISH_H
