//===- Plugin.cpp - Entry point of libgpuopt.so ---------------------------===//

#include "gpuopt/Compat.h"
#include "gpuopt/Pipeline/Registration.h"

extern "C" LLVM_ATTRIBUTE_WEAK llvm::PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "gpuopt", LLVM_VERSION_STRING,
          gpuopt::registerPasses};
}
