//===- LoadedKernel.cpp - A kernel in one context -------------------------===//

#include "gpuopt/Runtime/LoadedKernel.h"

using namespace gpuopt::runtime;
using namespace gpuopt;

bool LoadedKernel::accepts(const Request &R) const {
  return Described && isValid(R.Launch, MaxBlockThreads) &&
         R.SharedBytes <= INT32_MAX &&
         (R.Arguments || !Described->Header.Parameters);
}

static bool copyAttribute(Handle Variant, FunctionAttribute Attribute,
                          int Value, const Driver &CUDA) {
  int Current = 0;
  return !CUDA.FuncGetAttribute(&Current, Attribute, Variant) &&
         (Current == Value ||
          !CUDA.FuncSetAttribute(Variant, Attribute, Value));
}

/// Gives \p Variant what the program has set on the original, from whichever
/// object. Fails if that concerns clusters, or allows fewer \p SharedBytes.
static bool copyAttributes(Handle Variant, Handle Original, int SharedBytes,
                           const Driver &CUDA) {
  int Value = 0;
  for (FunctionAttribute Attribute :
       {RequiredClusterWidth, RequiredClusterHeight, RequiredClusterDepth,
        NonPortableClusterSize, ClusterSchedulingPolicy})
    if (CUDA.FuncGetAttribute(&Value, Attribute, Original) || Value)
      return false;
  if (SharedBytes &&
      (CUDA.FuncGetAttribute(&Value, MaxDynamicSharedBytes, Original) ||
       SharedBytes > Value ||
       !copyAttribute(Variant, MaxDynamicSharedBytes, Value, CUDA)))
    return false;
  return !CUDA.FuncGetAttribute(&Value, PreferredCarveout, Original) &&
         copyAttribute(Variant, PreferredCarveout, Value, CUDA);
}

void LoadedKernel::setCacheConfig(int Config) const {
  for (unsigned V = 0; Described && V != Described->Header.Variants; ++V)
    if (Variants[V])
      Driver::get()->FuncSetCacheConfig(Variants[V], Config);
}

bool LoadedKernel::launch(Choice *C, const Request &R) const {
  const Driver &CUDA = *Driver::get();
  Handle Function = C ? Variants[C->Variant] : Original;
  // A graph can be given other arguments later.
  if (isCapturing(R.Stream) ||
      !copyAttributes(Function, Original, static_cast<int>(R.SharedBytes),
                      CUDA))
    return false;
  void *Arguments[descriptor::MaxArguments];
  void **Extra =
      std::copy_n(R.Arguments, Described->Header.Parameters, Arguments);
  if (C)
    for (uint32_t &Value : C->Extras)
      *Extra++ = &Value;
  auto [Grid, Block] = C ? C->Launch : R.Launch;
  return !CUDA.LaunchKernel(Function, Grid.X, Grid.Y, Grid.Z, Block.X, Block.Y,
                            Block.Z, R.SharedBytes, R.Stream, Arguments,
                            nullptr);
}
