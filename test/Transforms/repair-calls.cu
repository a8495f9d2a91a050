// RUN: %device -O3 -S -emit-llvm -fno-discard-value-names %s -mllvm -inline-threshold=-1000 -o %t.plain.ll
// RUN: %opt -passes=gpuopt-inline,gpuopt-hoist,gpuopt-specialize -S %t.plain.ll -o %t.ll \
// RUN:   -pass-remarks-missed=gpuopt 2> %t.missed
// RUN: FileCheck %s < %t.ll
// RUN: FileCheck %s --check-prefix=MISSED < %t.missed
// RUN: %exec 'a=f32[64] b=f32[64]' 'product<<<1,32>>>(b, a)' 'lambda<<<1,4>>>(b, a)' \
// RUN:   'recursive<<<1,4>>>(b, 3)' 'spaces<<<1,4>>>(b, a)' 'bothArms<<<1,4>>>(b, a, 0.5, 9)' \
// RUN:   'oneArm<<<1,4>>>(b, a, 0.5, 9)' | FileCheck %s --check-prefix=RUN-AS

// RUN-AS-COUNT-6: results: same

#define NOINLINE static __device__ __attribute__((noinline))

static __device__ float times(float A, float B) { return A * B; }

// The product was rounded on its way out of the function.
// CHECK-LABEL: @product(
// CHECK-NOT: times
// CHECK:     @llvm.nvvm.mul.rn.f
// CHECK-NOT: fma
KERNEL product(float *Out, const float *In) {
  Out[threadIdx.x] += times(In[threadIdx.x], In[threadIdx.x + 1]);
  Out[threadIdx.x + 32] = times(Out[threadIdx.x], 3);
}

struct View {
  const float *Data;
  int Stride;
};

template <typename F> static __device__ float both(const F &Get) {
  return Get(0) + Get(1);
}

// CHECK-LABEL: @lambda(
// CHECK-SAME: ptr noalias noundef readonly {{.*}}%In
// CHECK-NOT:  alloca
KERNEL lambda(float *Out, const float *__restrict__ In) {
  View V = {In, 2};
  auto Get = [&](int J) { return V.Data[threadIdx.x + J * V.Stride]; };
  Out[threadIdx.x] = both(Get) + Get(3);
}

static __device__ int fibonacci(int N) {
  return N < 2 ? N : fibonacci(N - 1) + fibonacci(N - 2);
}

// CHECK-LABEL: @recursive(
// CHECK: call {{.*}}fibonacci
// MISSED: call not inlined: it is recursive
KERNEL recursive(float *Out, int N) {
  Out[threadIdx.x] = fibonacci(N + threadIdx.x);
}

NOINLINE float pairSum(const float *P) { return P[threadIdx.x] + P[3]; }

// CHECK-LABEL: @spaces(
// CHECK:     call {{.*}} @[[$SHARED:.*_gpuopt[0-9]*]](
// CHECK:     call {{.*}} @[[$CONSTANT:.*_gpuopt[0-9]*]](
// CHECK:     call {{.*}}pairSumPKf(
// MISSED: call not inlined: it is marked noinline
KERNEL spaces(float *Out, const float *__restrict__ In) {
  __shared__ float Tile[4];
  Tile[threadIdx.x] = In[threadIdx.x + 4];
  __syncthreads();
  float Sum = pairSum(Tile);
  Sum += pairSum(In);
  Out[threadIdx.x] = Sum + pairSum(Out + 8);
}

NOINLINE float costly(float X) { return 1 / (1 + X * X); }

// CHECK-LABEL: @bothArms(
// CHECK:     call {{.*}}costly
// CHECK:     phi
// CHECK-NOT: call {{.*}}costly
KERNEL bothArms(float *Out, const float *In, float X, int N) {
#pragma nounroll
  for (int J = 0; J < N; J++)
    if (In[J] > 0)
      Out[threadIdx.x] += In[J + 1] / costly(X);
    else
      Out[threadIdx.x + 4] -= costly(X) * In[J];
}

// CHECK-LABEL: @oneArm(
// CHECK: phi
// CHECK: call {{.*}}costly
KERNEL oneArm(float *Out, const float *In, float X, int N) {
#pragma nounroll
  for (int J = 0; J < N; J++)
    if (In[J] > 0)
      Out[threadIdx.x] += costly(X);
}

// CHECK:      define internal {{.*}} @[[$SHARED]](
// CHECK:      load float, ptr addrspace(3)
// CHECK:      define internal {{.*}} @[[$CONSTANT]](
// CHECK:      load float, ptr addrspace(1) {{.*}} !invariant.load
