// The host side of an exported module. It declares its few parts of the CUDA
// runtime itself, as the toolkit's headers take seconds to compile.
#pragma once

struct dim3 {
  unsigned x, y, z;
};

extern "C" int cudaLaunchKernel(const void *Kernel, dim3 Grid, dim3 Block,
                                void **Arguments, size_t SharedBytes,
                                struct CUstream_st *Stream);
extern "C" int cudaFuncGetAttributes(void *Attributes, const void *Kernel);

// The plugin redirects only calls that name their kernel.
#define LAUNCHER(Kernel)                                                       \
  extern "C" int launch_##Kernel(const dim3 *Grid, const dim3 *Block,          \
                                 void **Arguments, size_t SharedBytes) {       \
    return cudaLaunchKernel(reinterpret_cast<const void *>(Kernel), *Grid,     \
                            *Block, Arguments, SharedBytes, nullptr);          \
  }                                                                            \
  extern "C" int load_##Kernel() {                                             \
    size_t Attributes[128];                                                    \
    return cudaFuncGetAttributes(Attributes,                                   \
                                 reinterpret_cast<const void *>(Kernel));      \
  }
