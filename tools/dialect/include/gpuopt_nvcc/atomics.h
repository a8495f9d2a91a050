// The atomicXxx functions that clang lacks or compiles differently. nvcc's are
// all relaxed, and at device scope unless their name gives another.

#ifndef __GPUOPT_NVCC_ATOMICS_H__
#define __GPUOPT_NVCC_ATOMICS_H__

#include "declare.h"

// Clang's are sequentially consistent at system scope, which puts a
// fence.sc.sys before each. No builtin gives device scope.
#define __GPUOPT_CAS(__T, __type, __reg)                                       \
  __GPUOPT_REPLACE __T atomicCAS(__T *__p, __T __expected, __T __value) {      \
    __T __old;                                                                 \
    __asm__ volatile("atom.cas." __type " %0, [%1], %2, %3;"                   \
                     : "=" __reg(__old)                                        \
                     : "l"(__p), __reg(__expected), __reg(__value)             \
                     : "memory");                                              \
    return __old;                                                              \
  }
__GPUOPT_CAS(int, "b32", "r")
__GPUOPT_CAS(unsigned, "b32", "r")
__GPUOPT_CAS(unsigned long long, "b64", "l")
#if __GPUOPT_ARCH >= 700
__GPUOPT_CAS(unsigned short, "b16", "h")
#endif
#undef __GPUOPT_CAS

// Clang's scoped minima and maxima compare unsigned values as signed ones.
#define __GPUOPT_UNSIGNED(__name, __op, __T, __type, __reg)                    \
  __GPUOPT_REPLACE __T __name(__T *__p, __T __value) {                         \
    __T __old;                                                                 \
    __asm__ volatile("atom." __op "." __type " %0, [%1], %2;"                  \
                     : "=" __reg(__old)                                        \
                     : "l"(__p), __reg(__value)                                \
                     : "memory");                                              \
    return __old;                                                              \
  }
#define __GPUOPT_BOTH_WIDTHS(__name, __op)                                     \
  __GPUOPT_UNSIGNED(__name, __op, unsigned, "u32", "r")                        \
  __GPUOPT_UNSIGNED(__name, __op, unsigned long long, "u64", "l")
#if __GPUOPT_ARCH >= 600
__GPUOPT_BOTH_WIDTHS(atomicMin_block, "cta.min")
__GPUOPT_BOTH_WIDTHS(atomicMax_block, "cta.max")
__GPUOPT_BOTH_WIDTHS(atomicMin_system, "sys.min")
__GPUOPT_BOTH_WIDTHS(atomicMax_system, "sys.max")
#endif
#undef __GPUOPT_BOTH_WIDTHS
#undef __GPUOPT_UNSIGNED

#if __GPUOPT_ARCH >= 900
// Clang's assembly for these has no side effects, so the optimiser deletes an
// addition whose result is unused.
#define __GPUOPT_VECTOR_ADD(__name, __scope)                                   \
  __GPUOPT_REPLACE float2 __name(float2 *__p, float2 __v) {                    \
    float2 __old;                                                              \
    __asm__ volatile("atom" __scope ".add.v2.f32 {%0, %1}, [%2], {%3, %4};"    \
                     : "=f"(__old.x), "=f"(__old.y)                            \
                     : "l"(__p), "f"(__v.x), "f"(__v.y)                        \
                     : "memory");                                              \
    return __old;                                                              \
  }                                                                            \
  __GPUOPT_REPLACE float4 __name(float4 *__p, float4 __v) {                    \
    float4 __old;                                                              \
    __asm__ volatile(                                                          \
        "atom" __scope ".add.v4.f32 {%0, %1, %2, %3}, [%4], "                  \
        "{%5, %6, %7, %8};"                                                    \
        : "=f"(__old.x), "=f"(__old.y), "=f"(__old.z), "=f"(__old.w)           \
        : "l"(__p), "f"(__v.x), "f"(__v.y), "f"(__v.z), "f"(__v.w)             \
        : "memory");                                                           \
    return __old;                                                              \
  }
__GPUOPT_VECTOR_ADD(atomicAdd, "")
__GPUOPT_VECTOR_ADD(atomicAdd_block, ".cta")
__GPUOPT_VECTOR_ADD(atomicAdd_system, ".sys")
#undef __GPUOPT_VECTOR_ADD

#ifndef __NV_DISABLE_128_ATOMICS
// Has a member for the types that atomicCAS and atomicExch take as 128 bits.
template <class __T, bool = sizeof(__T) == 16 && alignof(__T) >= 16 &&
                            __is_trivially_copyable(__T)>
struct __gpuopt_if_b128 {};
template <class __T> struct __gpuopt_if_b128<__T, true> {
  typedef __T __type;
};

#define __GPUOPT_B128(__suffix, __scope)                                       \
  template <class __T>                                                         \
  __GPUOPT_DEVICE typename __gpuopt_if_b128<__T>::__type atomicCAS##__suffix(  \
      __T *__p, __T __expected, __T __value) {                                 \
    ulonglong2 __e = __builtin_bit_cast(ulonglong2, __expected);               \
    ulonglong2 __v = __builtin_bit_cast(ulonglong2, __value);                  \
    __asm__ volatile("{ .reg .b128 e, v; mov.b128 e, {%0, %1}; "               \
                     "mov.b128 v, {%3, %4}; "                                  \
                     "atom" __scope ".cas.b128 e, [%2], e, v; "                \
                     "mov.b128 {%0, %1}, e; }"                                 \
                     : "+l"(__e.x), "+l"(__e.y)                                \
                     : "l"(__p), "l"(__v.x), "l"(__v.y)                        \
                     : "memory");                                              \
    return __builtin_bit_cast(__T, __e);                                       \
  }                                                                            \
  template <class __T>                                                         \
  __GPUOPT_DEVICE typename __gpuopt_if_b128<__T>::__type atomicExch##__suffix( \
      __T *__p, __T __value) {                                                 \
    ulonglong2 __v = __builtin_bit_cast(ulonglong2, __value);                  \
    __asm__ volatile("{ .reg .b128 v; mov.b128 v, {%0, %1}; "                  \
                     "atom" __scope ".exch.b128 v, [%2], v; "                  \
                     "mov.b128 {%0, %1}, v; }"                                 \
                     : "+l"(__v.x), "+l"(__v.y)                                \
                     : "l"(__p)                                                \
                     : "memory");                                              \
    return __builtin_bit_cast(__T, __v);                                       \
  }
__GPUOPT_B128(, "")
__GPUOPT_B128(_block, ".cta")
__GPUOPT_B128(_system, ".sys")
#undef __GPUOPT_B128
#endif
#endif

#endif
