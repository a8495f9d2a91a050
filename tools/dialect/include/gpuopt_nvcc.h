// nvcc's dialect of CUDA, for clang. It is force-included after clang's runtime
// wrapper, in the host and the device compilation. See docs/dialect.md.
//
// Users' macros are already defined here, so all names are reserved ones.

#ifndef __GPUOPT_NVCC_H__
#define __GPUOPT_NVCC_H__

// What nvcc includes and clang's wrapper does not. <math.h> brings the C++
// overloads of <cmath> into the global namespace.
#include <math.h>
#include <new>
#include <time.h>
#ifdef __CUDACC_EXTENDED_LAMBDA__
#include <functional>
#include <utility>
#endif

// nvcc includes these for the device only, but clang parses device code twice.
#include <assert.h>
#include <stdio.h>

#include "gpuopt_nvcc/atomic_builtins.h"
#include "gpuopt_nvcc/atomics.h"
#include "gpuopt_nvcc/attributes.h"
#include "gpuopt_nvcc/cache_hints.h"
#include "gpuopt_nvcc/host_math.h"
#include "gpuopt_nvcc/intrinsics.h"
#include "gpuopt_nvcc/simd.h"

// Last, so that nothing above takes clang for nvcc.
#include "gpuopt_nvcc/identity.h"

#endif
