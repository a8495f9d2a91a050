// nvcc's attributes are passed on or refused.
//
// REQUIRES: cuda
// DEFINE: %{clang} = %cuda -isystem %S/../../tools/dialect/include \
// DEFINE:   -include gpuopt_nvcc.h
// RUN: %{clang} --cuda-device-only --offload-arch=sm_90 -std=c++17 -Wall \
// RUN:   -Werror -S -emit-llvm %s -o - | FileCheck %s
// RUN: not %{clang} --cuda-host-only -fsyntax-only -DREFUSED %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REFUSED

// libstdc++ has __attribute__((__noinline__)) in here.
#include <memory>

#pragma nv_diag_suppress 177

// CHECK-DAG: c"gpuopt.maxnreg\00"
// CHECK-DAG: { i32 40 }
template <int N> __global__ void __maxnreg__(N) capped() {}
template __global__ void capped<40>();

// CHECK-DAG: c"gpuopt.cluster_dims\00"
// CHECK-DAG: { i32 2, i32 3, i32 1 }
__global__ void __cluster_dims__(2, 3, 1) clustered() {}
__global__ void __cluster_dims__() sizedAtLaunch() {}

// CHECK: define {{.*}} @apart() #[[APART:[0-9]+]]
// CHECK: attributes #[[APART]] = {{.*}} noinline
extern "C" __device__ __noinline__ __nv_pure__ int apart() { return 1; }

#ifdef REFUSED
// REFUSED: attributes.cu:[[@LINE+1]]:{{.*}} error: __managed__ is not supported by clang
__managed__ int Counter;
// REFUSED: error: __block_size__ is not supported by clang
__global__ void __block_size__((32, 1, 1)) sized() {}
// REFUSED: error: __local_maxnreg__ is not supported by clang
__device__ void __local_maxnreg__(32) small() {}
// REFUSED: attributes.cu:[[@LINE+1]]:{{.*}} error: attempt to use a poisoned identifier
#pragma nv_abi preserve_n_data(16)
__device__ void special();
#endif
