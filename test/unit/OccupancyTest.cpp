//===- OccupancyTest.cpp - The SM table against the toolkit's -------------===//

#include "gpuopt/Target/Architecture.h"
#include "llvm/ADT/STLExtras.h"
#include "gtest/gtest.h"
#include <cuda.h>
#include <cuda_occupancy.h>

using namespace gpuopt;

static int toolkitBlocks(const Architecture &Arch, int Registers, int Threads) {
  cudaOccDeviceProp Device;
  Device.computeMajor = Arch.SMVersion / 10;
  Device.computeMinor = Arch.SMVersion % 10;
  Device.maxThreadsPerBlock = MaxBlockThreads;
  Device.maxThreadsPerMultiprocessor = Arch.MaxWarps * WarpSize;
  Device.regsPerBlock = Device.regsPerMultiprocessor = 65536;
  Device.warpSize = WarpSize;
  Device.sharedMemPerBlock = Device.sharedMemPerBlockOptin = 48 * 1024;
  Device.sharedMemPerMultiprocessor = 64 * 1024;
  Device.numSms = 1;
  cudaOccFuncAttributes Kernel;
  Kernel.maxThreadsPerBlock = MaxBlockThreads;
  Kernel.numRegs = Registers;
  cudaOccDeviceState State;
  cudaOccResult Result;
  EXPECT_EQ(cudaOccMaxActiveBlocksPerMultiprocessor(&Result, &Device, &Kernel,
                                                    &State, Threads, 0),
            CUDA_OCC_SUCCESS);
  return Result.activeBlocksPerMultiprocessor;
}

TEST(Occupancy, MatchesToolkit) {
  ArrayRef<Architecture> All = Architecture::all();
  auto IsKnown = [](const Architecture &Arch) {
    return CUDA_VERSION >= 13000 || Arch.SMVersion != 110;
  };
  for (const Architecture &Arch : llvm::make_filter_range(All, IsKnown))
    for (unsigned Registers = 8; Registers <= 255; ++Registers)
      for (unsigned Threads :
           {1, 32, 33, 64, 96, 128, 200, 256, 384, 512, 640, 768, 1000, 1024}) {
        int Blocks = toolkitBlocks(Arch, Registers, Threads);
        SCOPED_TRACE(testing::Message()
                     << "sm_" << Arch.SMVersion << ", " << Registers
                     << " registers, " << Threads << " threads");
        ASSERT_EQ(static_cast<int>(Arch.residentBlocks(Registers, Threads)),
                  Blocks);
        ASSERT_EQ(Threads <= maxBlockThreads(Registers), Blocks > 0);
      }
}
