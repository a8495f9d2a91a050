//===- gpuopt_version.h - All that clang needs of cuda.h --------*- C++ -*-===//
//
// The launcher has clang's own headers read this in place of cuda.h, which nvcc
// does not include and a project may have a file of its own for.
//
//===----------------------------------------------------------------------===//

#define CUDA_VERSION (__CUDACC_VER_MAJOR__ * 1000 + __CUDACC_VER_MINOR__ * 10)

#include <stdint.h>

typedef uint32_t cuuint32_t;

// With extended lambdas, cuda_runtime.h includes <new> before clang has
// declared what the device's operators new and delete call.
extern "C" {
__attribute__((device, nothrow, malloc)) void *malloc(__SIZE_TYPE__);
__attribute__((device, nothrow)) void free(void *);
}
