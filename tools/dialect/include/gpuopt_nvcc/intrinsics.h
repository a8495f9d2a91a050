// Device functions that clang lacks, declares without defining, or gives
// another meaning than nvcc.

#ifndef __GPUOPT_NVCC_INTRINSICS_H__
#define __GPUOPT_NVCC_INTRINSICS_H__

#include "declare.h"

// Clang's returns an int from the 32-bit counter.
__GPUOPT_REPLACE clock_t clock() { return clock64(); }

__GPUOPT_DEVICE double nan(const char *__tag) {
  return __nv_nan((const signed char *)__tag);
}
__GPUOPT_DEVICE float nanf(const char *__tag) {
  return __nv_nanf((const signed char *)__tag);
}
__GPUOPT_DEVICE int __signbit(double __x) { return __nv_signbitd(__x); }

#if __GPUOPT_ARCH >= 750
__GPUOPT_DEVICE float __tanhf(float __x) {
  __asm__("tanh.approx.f32 %0, %0;" : "+f"(__x));
  return __x;
}
#endif

// The toolkit's wrappers call these, which are built into nvcc.
extern "C" {
__device__ __forceinline__ unsigned short
__nv_bswap16_impl(unsigned short __x) {
  return __builtin_bswap16(__x);
}
__device__ __forceinline__ unsigned __nv_bswap32_impl(unsigned __x) {
  return __builtin_bswap32(__x);
}
__device__ __forceinline__ unsigned long long
__nv_bswap64_impl(unsigned long long __x) {
  return __builtin_bswap64(__x);
}
}

static inline unsigned short __nv_bswap16(unsigned short __x) {
  return __builtin_bswap16(__x);
}
static inline unsigned __nv_bswap32(unsigned __x) {
  return __builtin_bswap32(__x);
}
static inline unsigned long long __nv_bswap64(unsigned long long __x) {
  return __builtin_bswap64(__x);
}

#if __GPUOPT_ARCH >= 700
extern "C" __device__ __forceinline__ unsigned
__nv_isGridConstant_impl(const void *__p) {
  unsigned __result;
  __asm__("{ .reg .pred p; isspacep.param p, %1; selp.u32 %0, 1, 0, p; }"
          : "=r"(__result)
          : "l"(__p));
  return __result;
}
#endif

#if __GPUOPT_ARCH >= 800
// Clang has only the unsigned overload, so a negative sum would be positive.
__GPUOPT_REPLACE int __reduce_add_sync(unsigned __mask, int __value) {
  return (int)__reduce_add_sync(__mask, (unsigned)__value);
}
#endif

#endif
