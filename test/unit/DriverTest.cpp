//===- DriverTest.cpp - The runtime's declarations against the toolkit's --===//

#include "gpuopt/Runtime/Driver.h"
#include "gtest/gtest.h"
#include <cuda.h>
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
static_assert(same(MultiprocessorCount,
                   CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT));
static_assert(same(RangeStartAddress, CU_POINTER_ATTRIBUTE_RANGE_START_ADDR));
static_assert(same(RangeSize, CU_POINTER_ATTRIBUTE_RANGE_SIZE));
static_assert(same(RelaxedCaptureMode, CU_STREAM_CAPTURE_MODE_RELAXED));
static_assert(same(NonBlockingStream, CU_STREAM_NON_BLOCKING));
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

#define CHECK_SIGNATURE(Name)                                                  \
  static_assert(calledAlike(&Driver::Name, cu##Name))
CHECK_SIGNATURE(CtxGetId);
CHECK_SIGNATURE(CtxGetDevice);
CHECK_SIGNATURE(DeviceGetAttribute);
CHECK_SIGNATURE(FuncGetModule);
CHECK_SIGNATURE(FuncGetAttribute);
CHECK_SIGNATURE(FuncSetAttribute);
CHECK_SIGNATURE(ModuleGetFunction);
CHECK_SIGNATURE(ModuleGetGlobal);
CHECK_SIGNATURE(PointerGetAttributes);
CHECK_SIGNATURE(StreamCreate);
CHECK_SIGNATURE(StreamDestroy);
CHECK_SIGNATURE(StreamSynchronize);
CHECK_SIGNATURE(StreamIsCapturing);
CHECK_SIGNATURE(ThreadExchangeStreamCaptureMode);
CHECK_SIGNATURE(MemcpyDtoHAsync);
CHECK_SIGNATURE(LaunchKernel);
#if CUDA_VERSION >= 12040
CHECK_SIGNATURE(FuncGetName);
CHECK_SIGNATURE(FuncLoad);
#endif

TEST(Driver, PerThreadStreamIsTheToolkits) {
  EXPECT_EQ(PerThreadStream, reinterpret_cast<uintptr_t>(CU_STREAM_PER_THREAD));
}
