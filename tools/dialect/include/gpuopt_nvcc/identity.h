// The macros by which user code recognises nvcc.

#ifndef __GPUOPT_NVCC_IDENTITY_H__
#define __GPUOPT_NVCC_IDENTITY_H__

// CCCL identifies the compiler once, here, and must find clang. The toolkit's
// other tests of __NVCC__ select code that clang compiles.
#if __has_include(<cuda/std/__cccl/compiler.h>)
#include <cuda/std/__cccl/compiler.h>
#endif

#define __NVCC__ 1
#define __NVCC_DIAG_PRAGMA_SUPPORT__ 1

// nvcc wraps extended lambdas in types with restrictions, which libraries work
// around. Clang's are ordinary closures.
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false

#endif
