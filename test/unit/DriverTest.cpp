//===- DriverTest.cpp - The runtime's declarations against the toolkit's --===//

#include "gpuopt/Runtime/Driver.h"
#include "gtest/gtest.h"
#include <cuda.h>
#include <cudaTypedefs.h>
#include <type_traits>
#include <vector_types.h>

using namespace gpuopt::runtime;

static constexpr bool same(int Own, int Toolkit) { return Own == Toolkit; }

static_assert(same(MaxThreadsPerBlock,
                   CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK));
static_assert(same(MaxDynamicSharedBytes,
                   CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES));
static_assert(same(PreferredCarveout,
                   CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT));
static_assert(same(RequiredClusterWidth,
                   CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH));
static_assert(same(RequiredClusterHeight,
                   CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_HEIGHT));
static_assert(same(RequiredClusterDepth,
                   CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_DEPTH));
static_assert(same(NonPortableClusterSize,
                   CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED));
static_assert(same(ClusterSchedulingPolicy,
                   CU_FUNC_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE));
static_assert(same(LocalBytes, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES));
static_assert(same(MultiprocessorCount,
                   CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT));
static_assert(same(RangeStartAddress, CU_POINTER_ATTRIBUTE_RANGE_START_ADDR));
static_assert(same(RangeSize, CU_POINTER_ATTRIBUTE_RANGE_SIZE));
static_assert(same(RelaxedCaptureMode, CU_STREAM_CAPTURE_MODE_RELAXED));
static_assert(same(StackSizeLimit, CU_LIMIT_STACK_SIZE));
static_assert(sizeof(Dim3) == sizeof(dim3));

template <typename Own, typename Toolkit> constexpr bool passedAlike() {
  return sizeof(Own) == sizeof(Toolkit) &&
         std::is_pointer_v<Own> == std::is_pointer_v<Toolkit>;
}

template <typename... Own, typename... Toolkit>
static constexpr bool calledAlike(int (*Driver::*)(Own...),
                                  CUresult (*)(Toolkit...)) {
  return (passedAlike<Own, Toolkit>() && ...);
}

/// \p Since is the release that gave the function this signature.
#define CHECK_SIGNATURE(Name, Since)                                           \
  static_assert((Since) <= Driver::Version &&                                  \
                calledAlike(&Driver::Name, PFN_cu##Name##_v##Since()))
#if CUDA_VERSION >= 12050
CHECK_SIGNATURE(CtxGetCurrent, 4000);
CHECK_SIGNATURE(CtxGetId, 12000);
CHECK_SIGNATURE(CtxGetLimit, 3010);
CHECK_SIGNATURE(CtxGetDevice, 2000);
CHECK_SIGNATURE(DeviceGetAttribute, 2000);
CHECK_SIGNATURE(FuncGetName, 12030);
CHECK_SIGNATURE(FuncGetAttribute, 2020);
CHECK_SIGNATURE(FuncSetAttribute, 9000);
CHECK_SIGNATURE(FuncSetCacheConfig, 3000);
CHECK_SIGNATURE(FuncIsLoaded, 12040);
CHECK_SIGNATURE(FuncLoad, 12040);
CHECK_SIGNATURE(KernelGetName, 12030);
CHECK_SIGNATURE(KernelGetLibrary, 12050);
CHECK_SIGNATURE(LibraryGetModule, 12000);
CHECK_SIGNATURE(ModuleGetFunctionCount, 12040);
CHECK_SIGNATURE(ModuleEnumerateFunctions, 12040);
CHECK_SIGNATURE(PointerGetAttributes, 7000);
CHECK_SIGNATURE(StreamGetCtx, 9020);
CHECK_SIGNATURE(StreamIsCapturing, 10000);
CHECK_SIGNATURE(ThreadExchangeStreamCaptureMode, 10010);
CHECK_SIGNATURE(LaunchKernel, 4000);
#endif

TEST(Driver, PerThreadStreamIsTheToolkits) {
  EXPECT_EQ(PerThreadStream, reinterpret_cast<uintptr_t>(CU_STREAM_PER_THREAD));
}
