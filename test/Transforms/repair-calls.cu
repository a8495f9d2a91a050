// RUN: %device -O3 -S -emit-llvm -fno-discard-value-names %s -mllvm -inline-threshold=-1000 -o %t.plain.ll
// RUN: %opt -passes=gpuopt-inline,gpuopt-hoist,gpuopt-specialize -S %t.plain.ll -o %t.ll \
// RUN:   -pass-remarks-missed=gpuopt 2> %t.missed
// RUN: FileCheck %s < %t.ll
// RUN: FileCheck %s --check-prefix=MISSED < %t.missed
// RUN: %exec 'a=f32[64] b=f32[64]' 'product<<<1,32>>>(b, a)' 'lambda<<<1,4>>>(b, a)' \
// RUN:   'recursive<<<1,4>>>(b, 3)' 'spaces<<<1,4>>>(b, a)' 'bothArms<<<1,4>>>(b, a, 0.5, 9)' \
// RUN:   'oneArm<<<1,4>>>(b, a, 0.5, 9)' 'folded<<<1,16>>>(b, a)' 'unflagged<<<1,1>>>(b)' \
// RUN:   'h=f16[64]' 'halves<<<1,32>>>(h)' 'invariant<<<1,1>>>(b, a, 30)' \
// RUN:   'k=i32[4]' 'checked<<<1,1>>>(k, 0, 4)' | FileCheck %s --check-prefix=RUN-AS

// RUN-AS-COUNT-11: results: same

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

static __device__ float choose(bool Scale, float X, float Y, float Z) {
  return (Scale ? X * Y : X) + Z;
}

static __device__ float scale(float S, float X, float Y, float Z) {
  return X * Y * S + Z;
}

static __device__ float axpy(float S, float X, float Y, float Z) {
  return Z * S + X * Y;
}

// The constants take away what kept each product from its sum.
// CHECK-LABEL: @folded(
// CHECK-COUNT-3: @llvm.nvvm.mul.rn.f
KERNEL folded(float *Out, const float *In) {
  Out += threadIdx.x;
  In += threadIdx.x;
  Out[0] = choose(true, In[0], In[1], Out[0]);
  Out[16] = scale(1, In[0], In[2], Out[16]);
  Out[32] = axpy(1, In[0], In[3], Out[32]);
  float Rest = scale(In[7], In[8], In[9], axpy(In[10], In[11], In[12], In[13]));
  Out[48] = choose(In[4] > 0, In[5], In[6], Rest);
}

// Like the math library's, this product has no flags, but could fuse.
static __device__ float bare(float X) {
#pragma clang fp contract(off)
  return X * 0.693f;
}

// CHECK-LABEL: @unflagged(
// CHECK-NOT: fadd
// CHECK:     @llvm.nvvm.add.rn.f
KERNEL unflagged(float *Out) { Out[0] += bare(Out[1]) + bare(Out[2]); }

static __device__ _Float16 times(_Float16 A, _Float16 B) { return A * B; }

// CHECK-LABEL: @halves(
// CHECK-NOT: times
// CHECK:     asm "mul.rn.f16
// CHECK:     asm "add.rn.f16
KERNEL halves(_Float16 *Out) {
  _Float16 &X = Out[threadIdx.x], Y = Out[threadIdx.x + 32];
  X += times(X, Y);
  X += times(Y, Y);
}

NOINLINE void check(int D) {
  if (D == 0)
    __builtin_trap();
}

NOINLINE int share(int D) { return 100 / D; }

// CHECK-LABEL: @checked(
// CHECK: call {{.*}}check
// CHECK: call {{.*}}share
KERNEL checked(int *Out, int D, int N) {
#pragma nounroll
  for (int J = 0; J < N; J++) {
    check(D * Out[J]);
    Out[J] = share(D);
  }
}

NOINLINE void addProduct(float *Out, const float *In, int N) {
#pragma nounroll
  for (int J = 0; J < N; J++)
    Out[J] += In[0] * In[1];
}

// CHECK-LABEL: @invariant(
// CHECK: call {{.*}} @[[$PINNED:.*_gpuopt[0-9]*]](
KERNEL invariant(float *Out, const float *__restrict__ In, int N) {
  addProduct(Out, In, N);
}

// CHECK:      define internal {{.*}} @[[$SHARED]](
// CHECK:      load float, ptr addrspace(3)
// CHECK:      define internal {{.*}} @[[$CONSTANT]](
// CHECK:      load float, ptr addrspace(1) {{.*}} !invariant.load
// CHECK:      define internal {{.*}} @[[$PINNED]](
// CHECK:      @llvm.fma.f32
