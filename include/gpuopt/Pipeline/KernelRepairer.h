//===- KernelRepairer.h - Repairs that ptxas has checked --------*- C++ -*-===//

#ifndef GPUOPT_PIPELINE_KERNELREPAIRER_H
#define GPUOPT_PIPELINE_KERNELREPAIRER_H

#include "gpuopt/Pipeline/ModuleState.h"
#include "gpuopt/Pipeline/Repairs.h"

namespace gpuopt {

/// Runs \p Repairs on \p Kernel. Restores it, and returns false, if that would
/// cost occupancy, local memory or launches.
bool repairKernel(Function &Kernel, ArrayRef<Repair> Repairs,
                  llvm::FunctionAnalysisManager &FAM, ModuleState &State);

} // namespace gpuopt

#endif // GPUOPT_PIPELINE_KERNELREPAIRER_H
