// RUN: %simplified | %opt -passes=gpuopt-spaces -S | FileCheck %s
// RUN: %both
// RUN: %exec 'a=f32[64] b=f32[64]' 'halo<<<2,8>>>(b, a)' 'spill<<<2,8>>>(b, a)' \
// RUN:   | FileCheck %s --check-prefix=RUN-AS

// RUN-AS-COUNT-2: results: same

// CHECK-LABEL: @halo(
// CHECK: barrier
// CHECK: load float, ptr addrspace(3)
// CHECK: load float, ptr %
KERNEL halo(float *Out, const float *In) {
  __shared__ float Tile[8];
  Tile[threadIdx.x] = In[THREAD_X];
  __syncthreads();
  float Next = threadIdx.x < 7 ? Tile[threadIdx.x + 1] : In[THREAD_X + 1];
  Out[THREAD_X] = 3 * Next + 1;
}

// CHECK-LABEL: @spill(
// CHECK: store float %{{.*}}, ptr addrspace(3)
KERNEL spill(float *Out, const float *In) {
  __shared__ float Tile[4];
  (threadIdx.x >= 4 ? Out : Tile)[threadIdx.x >= 4 ? THREAD_X : threadIdx.x] =
      In[THREAD_X];
  __syncthreads();
  Out[THREAD_X + 16] = Tile[threadIdx.x % 4];
}

// One choice serves many accesses, which is cheaper than a branch for each.
// CHECK-LABEL: @chosenOnce(
// CHECK-NOT: load float, ptr addrspace(3)
KERNEL chosenOnce(float *Out, const float *In, int N) {
  __shared__ float Tile[8];
  Tile[threadIdx.x] = In[THREAD_X];
  __syncthreads();
  const float *From = N <= 8 ? Tile : In;
  for (int J = 0; J < N; J++)
    Out[THREAD_X] += From[J];
}
