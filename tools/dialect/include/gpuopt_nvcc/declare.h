// How the other headers declare device functions.

#ifndef __GPUOPT_NVCC_DECLARE_H__
#define __GPUOPT_NVCC_DECLARE_H__

#define __GPUOPT_DEVICE static __device__ __forceinline__

// Clang's definitions cannot be removed, but of two overloads with the same
// parameters it prefers the one with an enable_if attribute.
#define __GPUOPT_PREFERRED __attribute__((__enable_if__(true, "")))
#define __GPUOPT_REPLACE __GPUOPT_DEVICE __GPUOPT_PREFERRED

#ifdef __CUDA_ARCH__
#define __GPUOPT_ARCH __CUDA_ARCH__
#else
// The host compilation parses device code for every architecture.
#define __GPUOPT_ARCH 9999
#endif

#endif
