// nvcc's attributes and pragmas, which clang would ignore: each is passed on,
// dropped as a mere hint, or made an error.

#ifndef __GPUOPT_NVCC_ATTRIBUTES_H__
#define __GPUOPT_NVCC_ATTRIBUTES_H__

// The plugin turns these annotations into PTX directives.
#undef __maxnreg__
#define __maxnreg__(...)                                                       \
  __attribute__((annotate("gpuopt.maxnreg", __VA_ARGS__)))
#undef __cluster_dims__
#define __cluster_dims__(...)                                                  \
  __attribute__((annotate("gpuopt.cluster_dims", ##__VA_ARGS__)))

#undef __inline_hint__
#define __inline_hint__
#undef __nv_pure__
#define __nv_pure__

// Clang has this keyword, and a macro breaks __attribute__((__noinline__)).
#undef __noinline__

#define __GPUOPT_PRAGMA(__text) _Pragma(#__text)
#define __GPUOPT_ERROR(__message) __GPUOPT_PRAGMA(GCC error #__message)
#define __GPUOPT_UNSUPPORTED(__name)                                           \
  __GPUOPT_ERROR(__name is not supported by clang)

#undef __managed__
#define __managed__ __GPUOPT_UNSUPPORTED(__managed__)
#undef __block_size__
#define __block_size__(...) __GPUOPT_UNSUPPORTED(__block_size__)
#undef __local_maxnreg__
#define __local_maxnreg__(...) __GPUOPT_UNSUPPORTED(__local_maxnreg__)
#undef __nv_register_params__
#define __nv_register_params__ __GPUOPT_UNSUPPORTED(__nv_register_params__)
#undef __tile__
#define __tile__ __GPUOPT_UNSUPPORTED(__tile__)
#undef __tile_global__
#define __tile_global__ __GPUOPT_UNSUPPORTED(__tile_global__)

// `#pragma nv_abi` changes a calling convention. Macros are not expanded in
// pragmas, so this is the only way to catch it.
#pragma GCC poison nv_abi

// nvcc's other pragmas only control its diagnostics.
#pragma clang diagnostic ignored "-Wunknown-pragmas"

// Clang takes every const variable for one, and nvcc only those that say so.
#undef __constant__
#define __constant__ __attribute__((constant, annotate("gpuopt.constant")))

#endif
