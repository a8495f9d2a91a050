// Inlining brings constants and callees together that plain clang keeps apart.
//
// RUN: %device -O3 -S %s -o %t.ptx %remarks 2>&1 | FileCheck %s
// RUN: FileCheck %s --check-prefix=PTX < %t.ptx
// RUN: %device -O3 -S %s -o - -fpass-plugin=%plugin -fgpu-flush-denormals-to-zero -ffp-contract=off \
// RUN:   | FileCheck %s --check-prefix=FLUSH

#define FOUR(X) X X X X
// Too long for clang to inline.
#define BULK                                                                   \
  unsigned H = *P;                                                             \
  FOUR(FOUR(FOUR(FOUR(H = H * H + (H >> 3); H = H * H + (H >> 5);))))          \
  *P = H;
#define APPLY(NAME, BODY, ...)                                                 \
  __device__ float NAME##Of(float A, float B, unsigned *P) { BULK BODY; }      \
  KERNEL NAME(float *Out, unsigned *P) {                                       \
    Out[THREAD_X] = NAME##Of(__VA_ARGS__, P + THREAD_X);                       \
  }

// The back end's remainder is not the exact one that LLVM would compute.
// PTX-LABEL: .entry rest(
// PTX:       cvt.rzi.f32.f32
APPLY(rest, return __builtin_fmodf(A, B), 1e8F, 0.3F)

// A factor or a divisor of one still flushes a subnormal.
// FLUSH-LABEL: .entry times(
// FLUSH:       mul.rn.ftz.f32
// FLUSH-LABEL: .entry over(
// FLUSH:       div.rn.ftz.f32
// FLUSH-LABEL: .entry power(
APPLY(times, return A * B, Out[0], 1.F)
APPLY(over, return A / B, Out[0], 1.F)

// CHECK: left-alone.cu:[[#@LINE+1]]:1: remark: {{.*}}an approximation could get a constant input
APPLY(power, return __builtin_exp2f(A), 0.3F, 0)

// ptxas does not compute this one itself.
// PTX-LABEL: .entry guess(
// PTX-NOT:   call
// PTX:       rcp.approx.ftz.f64
APPLY(guess, return __nvvm_rcp_approx_ftz_d(A), 0.3F, 0)

// CHECK: left-alone.cu:[[#@LINE+1]]:1: remark: kernel left as it was: its assembly returns from the function that holds it
APPLY(leaves, asm volatile("ret;"); return A, 0, 0)

__device__ float product(float A, float B) { return A * B; }
__device__ float call(float (*F)(float, float), float A, unsigned *P) {
  {BULK} BULK return F(A, A);
}
// CHECK: left-alone.cu:[[#@LINE+1]]:{{.*}} a call through a pointer may reach arithmetic
KERNEL pointer(float *Out, unsigned *P) {
  Out[THREAD_X] += call(product, Out[0], P + THREAD_X);
}

// CHECK: left-alone.cu:[[#@LINE+1]]:{{.*}} kernel left as it was: it updates a variable that was never initialised
KERNEL uninitialised(float *Out, const float *In, int N) {
  float Sum;
  for (int J = 0; J < N; J++)
    Sum += In[J];
  Out[THREAD_X] = Sum;
}
