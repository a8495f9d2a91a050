// The mathematical functions that nvcc gives to host code and clang only to
// device code. They overload clang's, which differ in their target.

#ifndef __GPUOPT_NVCC_HOST_MATH_H__
#define __GPUOPT_NVCC_HOST_MATH_H__

// Mixed arguments are converted as by the usual arithmetic conversions.
#define __GPUOPT_MIN_MAX(__prefix, __R, __A, __B)                              \
  static inline __R __prefix##min(__A __a, __B __b) {                          \
    return (__R)__a < (__R)__b ? (__R)__a : (__R)__b;                          \
  }                                                                            \
  static inline __R __prefix##max(__A __a, __B __b) {                          \
    return (__R)__a > (__R)__b ? (__R)__a : (__R)__b;                          \
  }
#define __GPUOPT_INTEGER_MIN_MAX(__T)                                          \
  __GPUOPT_MIN_MAX(, __T, __T, __T)                                            \
  __GPUOPT_MIN_MAX(, unsigned __T, unsigned __T, unsigned __T)                 \
  __GPUOPT_MIN_MAX(, unsigned __T, __T, unsigned __T)                          \
  __GPUOPT_MIN_MAX(, unsigned __T, unsigned __T, __T)
#define __GPUOPT_FLOAT_MIN_MAX(__suffix, __R, __A, __B)                        \
  static inline __R min(__A __a, __B __b) {                                    \
    return __builtin_fmin##__suffix(__a, __b);                                 \
  }                                                                            \
  static inline __R max(__A __a, __B __b) {                                    \
    return __builtin_fmax##__suffix(__a, __b);                                 \
  }

__GPUOPT_INTEGER_MIN_MAX(int)
__GPUOPT_INTEGER_MIN_MAX(long)
__GPUOPT_INTEGER_MIN_MAX(long long)
__GPUOPT_MIN_MAX(u, unsigned, unsigned, unsigned)
__GPUOPT_MIN_MAX(ll, long long, long long, long long)
__GPUOPT_MIN_MAX(ull, unsigned long long, unsigned long long,
                 unsigned long long)
__GPUOPT_FLOAT_MIN_MAX(f, float, float, float)
__GPUOPT_FLOAT_MIN_MAX(, double, double, double)
__GPUOPT_FLOAT_MIN_MAX(, double, float, double)
__GPUOPT_FLOAT_MIN_MAX(, double, double, float)

#undef __GPUOPT_MIN_MAX
#undef __GPUOPT_INTEGER_MIN_MAX
#undef __GPUOPT_FLOAT_MIN_MAX

// Without these, a float argument would be promoted and give a double.
static inline float erfinv(float __x) { return erfinvf(__x); }
static inline float exp10(float __x) { return exp10f(__x); }
static inline float j0(float __x) { return j0f(__x); }
static inline float j1(float __x) { return j1f(__x); }
static inline float jn(int __n, float __x) { return jnf(__n, __x); }
static inline float y0(float __x) { return y0f(__x); }
static inline float y1(float __x) { return y1f(__x); }
static inline float yn(int __n, float __x) { return ynf(__n, __x); }
static inline void sincos(float __x, float *__sin, float *__cos) {
  sincosf(__x, __sin, __cos);
}

// The DPX functions (__vimax3_s32, ...): the toolkit's file once more, as a
// host compiler would see it.
#pragma push_macro("__CUDACC__")
#pragma push_macro("__CUDA_ARCH__")
#pragma push_macro("__device__")
#pragma push_macro("__CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__")
#undef __CUDACC__
#undef __CUDA_ARCH__
#undef __device__
#define __device__
#define __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__
#undef __DEVICE_HOST_FUNCTIONS_STATIC_DECL__
#define __DEVICE_HOST_FUNCTIONS_STATIC_DECL__ static inline
#undef __CUDA_AND_AT_LEAST_SM_70__
#undef __CUDA_AND_AT_LEAST_SM_75__
#undef __CUDA_AND_AT_LEAST_SM_90__
#undef __DEVICE_FUNCTIONS_HPP__
#include <crt/device_functions.hpp>
#pragma pop_macro("__CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__")
#pragma pop_macro("__device__")
#pragma pop_macro("__CUDA_ARCH__")
#pragma pop_macro("__CUDACC__")

#endif
