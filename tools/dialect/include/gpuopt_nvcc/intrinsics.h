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

// nvcc's aligned heap allocation is a call into the driver.
extern "C" __device__ void *__cuda_syscall_aligned_malloc(size_t, size_t);
__GPUOPT_DEVICE void *__nv_aligned_device_malloc(size_t __size,
                                                 size_t __align) {
  return __cuda_syscall_aligned_malloc(__size, __align);
}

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

#if __GPUOPT_ARCH >= 1000
// Arithmetic on pairs of floats: __fadd2_rn, __ffma2_rz, ...
#define __GPUOPT_PAIR(__x) "l"(__builtin_bit_cast(unsigned long long, __x))
#define __GPUOPT_PACKED(__name, __parameters, __text, ...)                     \
  __GPUOPT_DEVICE float2 __name __parameters {                                 \
    unsigned long long __result;                                               \
    __asm__(__text : "=l"(__result) : __VA_ARGS__);                            \
    return __builtin_bit_cast(float2, __result);                               \
  }
#define __GPUOPT_ROUNDED(__suffix, __mode)                                     \
  __GPUOPT_PACKED(__fadd2##__suffix, (float2 __a, float2 __b),                 \
                  "add" __mode ".f32x2 %0, %1, %2;", __GPUOPT_PAIR(__a),       \
                  __GPUOPT_PAIR(__b))                                          \
  __GPUOPT_PACKED(__fmul2##__suffix, (float2 __a, float2 __b),                 \
                  "mul" __mode ".f32x2 %0, %1, %2;", __GPUOPT_PAIR(__a),       \
                  __GPUOPT_PAIR(__b))                                          \
  __GPUOPT_PACKED(__ffma2##__suffix, (float2 __a, float2 __b, float2 __c),     \
                  "fma" __mode ".f32x2 %0, %1, %2, %3;", __GPUOPT_PAIR(__a),   \
                  __GPUOPT_PAIR(__b), __GPUOPT_PAIR(__c))
__GPUOPT_ROUNDED(_rn, ".rn")
__GPUOPT_ROUNDED(_rz, ".rz")
__GPUOPT_ROUNDED(_rd, ".rm")
__GPUOPT_ROUNDED(_ru, ".rp")
#undef __GPUOPT_ROUNDED
#undef __GPUOPT_PACKED
#undef __GPUOPT_PAIR
#endif

// An integer exponent promotes to double, where clang multiplies repeatedly.
#define __GPUOPT_POWER(__type)                                                 \
  static __device__ __forceinline__ double pow(__type __base, int __exponent)  \
      __attribute__((enable_if(true, ""))) {                                   \
    return __nv_pow(__base, __exponent);                                       \
  }
__GPUOPT_POWER(float)
__GPUOPT_POWER(double)
#undef __GPUOPT_POWER
namespace std {
using ::pow;
}

#endif
