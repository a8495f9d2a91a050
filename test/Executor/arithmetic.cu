// NVVM's arithmetic intrinsics, half conversions, subnormal numbers and NaNs.
//
// RUN: %device -O1 -S -emit-llvm %s -DSIGN=+ -o %t.ll
// RUN: %device -O1 -S -emit-llvm %s -DSIGN=- -fgpu-flush-denormals-to-zero -o %t.ftz.ll
// RUN: gpuopt-exec %t.ll %t.ftz.ll 'a=f32[12]:0' \
// RUN:   'reals<<<1,1>>>(a, 4, 1.0e-20) print(a)' \
// RUN:   'b=i32[4] integers<<<1,1>>>(b, -2.5, -1) print(b)' \
// RUN:   'notANumber<<<1,1>>>(a)' \
// RUN:   | FileCheck %s --match-full-lines
// RUN: not gpuopt-exec %t.ll %t.ftz.ll 'a=f32[1] square<<<1,1>>>(a, 1.0e-20)' \
// RUN:   | FileCheck %s --check-prefix=FLUSH

// CHECK: a: 2 0.5 0.25 16 2 1 9.9999461e-41 0 4.00000048 4 0.333251953 0
KERNEL reals(float *A, float Four, float Tiny) {
  *A++ = __nvvm_sqrt_approx_f(Four);
  *A++ = __nvvm_rsqrt_approx_f(Four);
  asm("rcp.approx.ftz.f32 %0,%1;" : "=f"(*A++) : "f"(Four));
  *A++ = __nvvm_ex2_approx_f(Four);
  *A++ = __nvvm_lg2_approx_f(Four);
  *A++ = __nvvm_saturate_f(Four);
  *A++ = __nvvm_mul_rn_f(Tiny, Tiny);
  *A++ = __nvvm_mul_rn_ftz_f(Tiny, Tiny);
  *A++ = __nvvm_fma_rp_f(Tiny, Tiny, Four);
  *A++ = __nvvm_add_rm_f(Tiny, Four);
  short Half;
  asm("{  cvt.rn.f16.f32 %0, %1;}\n" : "=h"(Half) : "f"(Four / 12));
  asm("{  cvt.f32.f16 %0, %1;}\n" : "=f"(*A) : "h"(Half));
}

// CHECK: b: -2 -3 -1073479680 -2
KERNEL integers(int *B, double Real, unsigned Largest) {
  *B++ = __nvvm_d2i_rn(Real);
  *B++ = __nvvm_d2i_rm(Real);
  *B++ = __nvvm_d2i_hi(Real);
  *B++ = __nvvm_mulhi_ui(Largest, Largest);
}

// CHECK:      launch: notANumber{{.*}}
// CHECK-NEXT: ran: nothing
// CHECK-NEXT: results: same
KERNEL notANumber(float *A) { *A = SIGN __builtin_nanf(""); }

// FLUSH: results: differ: a[0] is 0 but should be 9.9999461e-41
KERNEL square(float *A, float X) { *A = X * X; }
