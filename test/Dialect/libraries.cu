// The toolkit's libraries compile although __NVCC__ is defined.
//
// REQUIRES: cuda
// DEFINE: %{clang} = %cuda -isystem %S/../../tools/dialect/include \
// DEFINE:   -include gpuopt_nvcc.h
// DEFINE: %{nvcc} = %{clang} -std=c++17 -D__CUDACC_EXTENDED_LAMBDA__ \
// DEFINE:   --offload-arch=sm_90
// RUN: %{nvcc} --cuda-host-only -fsyntax-only %s
// RUN: %{nvcc} --cuda-device-only -O2 -S %s -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: ptxas -arch=sm_90 %t.ptx -o %t.cubin

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cuComplex.h>
#include <cub/block/block_reduce.cuh>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda_bf16.h>
#include <cuda_fp8.h>
#include <curand_kernel.h>
#include <mma.h>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>

#ifndef __NVCC__
#error user code must find __NVCC__
#endif
#ifdef _CCCL_CUDA_COMPILER_NVCC
#if _CCCL_CUDA_COMPILER(NVCC)
#error CCCL must find clang
#endif
#endif

namespace cg = cooperative_groups;

// CHECK-LABEL: .entry groups(
// CHECK-DAG: cp.async
// CHECK-DAG: redux.sync.add
// CHECK-DAG: barrier.cluster.arrive
extern "C" __global__ void groups(int *P) {
  __shared__ int Tile[256];
  auto Block = cg::this_thread_block();
  cg::memcpy_async(Block, Tile, P, sizeof Tile);
  cg::wait(Block);
  *P = cg::reduce(cg::tiled_partition<32>(Block), Tile[threadIdx.x],
                  cg::plus<int>());
  cg::this_cluster().sync();
}

// CHECK-LABEL: .entry cccl(
// CHECK: shfl.sync.down
// CHECK: atom.add.relaxed.gpu.f32
extern "C" __global__ void cccl(float *P) {
  float Own = thrust::reduce(thrust::seq, P, P + threadIdx.x);
  float Sum = cub::BlockReduce<float, 128>().Sum(Own);
  cuda::atomic_ref<float, cuda::thread_scope_device>(*P).fetch_add(
      Sum, cuda::memory_order_relaxed);
}

// CHECK-LABEL: .entry formats(
// CHECK-DAG: ld.global.cg.b16
// CHECK-DAG: cvt.rn.satfinite.e4m3x2.f32
// CHECK-DAG: wmma.store.d.sync
extern "C" __global__ void formats(__nv_bfloat16 *B, __nv_fp8_e4m3 *E, float *F,
                                   curandState *State) {
  *E = __nv_fp8_e4m3(float(__ldcg(B)) + curand_uniform(State));
  nvcuda::wmma::fragment<nvcuda::wmma::accumulator, 16, 16, 16, float> Tile;
  nvcuda::wmma::fill_fragment(Tile, cuCabsf(make_cuComplex(F[0], F[1])));
  nvcuda::wmma::store_matrix_sync(F, Tile, 16, nvcuda::wmma::mem_row_major);
}
