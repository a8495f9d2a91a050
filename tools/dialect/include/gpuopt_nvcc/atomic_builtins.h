// nvcc's __nv_atomic_* builtins. Clang's back end loses the order and scope of
// most atomics, so each is a relaxed instruction, with fences if it is ordered.

#ifndef __GPUOPT_NVCC_ATOMIC_BUILTINS_H__
#define __GPUOPT_NVCC_ATOMIC_BUILTINS_H__

#include "declare.h"

#define __CUDACC_DEVICE_ATOMIC_BUILTINS__ 1

enum {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};

enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};

#if __GPUOPT_ARCH >= 700

#if __GPUOPT_ARCH >= 900
#define __GPUOPT_CLUSTER ".cluster"
#else
#define __GPUOPT_CLUSTER ".gpu"
#endif

// An instruction with the variable __scope between its two parts.
#define __GPUOPT_SCOPED(__head, __tail, ...)                                   \
  do {                                                                         \
    if (__scope <= __NV_THREAD_SCOPE_BLOCK)                                    \
      __asm__ volatile(__head ".cta" __tail : __VA_ARGS__ : "memory");         \
    else if (__scope == __NV_THREAD_SCOPE_CLUSTER)                             \
      __asm__ volatile(__head __GPUOPT_CLUSTER __tail                          \
                       : __VA_ARGS__                                           \
                       : "memory");                                            \
    else if (__scope == __NV_THREAD_SCOPE_DEVICE)                              \
      __asm__ volatile(__head ".gpu" __tail : __VA_ARGS__ : "memory");         \
    else                                                                       \
      __asm__ volatile(__head ".sys" __tail : __VA_ARGS__ : "memory");         \
  } while (0)
#define __GPUOPT_ORDER int __order, int __scope = __NV_THREAD_SCOPE_SYSTEM

__GPUOPT_DEVICE void __nv_atomic_thread_fence(__GPUOPT_ORDER) {
  if (__order == __NV_ATOMIC_SEQ_CST)
    __GPUOPT_SCOPED("fence.sc", ";", :);
  else if (__order != __NV_ATOMIC_RELAXED)
    __GPUOPT_SCOPED("fence.acq_rel", ";", :);
}

// Orders the relaxed operation that runs during its lifetime.
struct __gpuopt_fences {
  int __order, __scope;
  __device__ __forceinline__ __gpuopt_fences(int __o, int __s)
      : __order(__o), __scope(__s) {
    if (__order >= __NV_ATOMIC_RELEASE)
      __nv_atomic_thread_fence(__order, __scope);
  }
  __device__ __forceinline__ ~__gpuopt_fences() {
    if (__order != __NV_ATOMIC_RELAXED && __order != __NV_ATOMIC_RELEASE)
      __nv_atomic_thread_fence(__NV_ATOMIC_ACQUIRE, __scope);
  }
};

// The operations that only move bits, for each size.
template <int __Size> struct __gpuopt_word {
  static_assert(
      __Size < 0,
      "an __nv_atomic builtin on this size is not supported by clang");
};
#define __GPUOPT_WORD(__U, __type, __reg)                                      \
  template <> struct __gpuopt_word<sizeof(__U)> {                              \
    typedef __U __bits;                                                        \
    template <class __T> __GPUOPT_DEVICE __U __load(__T *__p, int __scope) {   \
      __U __v;                                                                 \
      __GPUOPT_SCOPED("ld.relaxed", __type " %0, [%1];",                       \
                      "=" __reg(__v) : "l"(__p));                              \
      return __v;                                                              \
    }                                                                          \
    template <class __T>                                                       \
    __GPUOPT_DEVICE void __store(__T *__p, __U __v, int __scope) {             \
      __GPUOPT_SCOPED("st.relaxed", __type " [%0], %1;", : "l"(__p),           \
                      __reg(__v));                                             \
    }                                                                          \
    template <class __T>                                                       \
    __GPUOPT_DEVICE __U __exchange(__T *__p, __U __v, int __scope) {           \
      __GPUOPT_SCOPED("atom.relaxed", ".exch" __type " %0, [%1], %0;",         \
                      "+" __reg(__v) : "l"(__p));                              \
      return __v;                                                              \
    }                                                                          \
    template <class __T>                                                       \
    __GPUOPT_DEVICE __U __cas(__T *__p, __U __e, __U __v, int __scope) {       \
      __GPUOPT_SCOPED("atom.relaxed", ".cas" __type " %0, [%1], %0, %2;",      \
                      "+" __reg(__e) : "l"(__p), __reg(__v));                  \
      return __e;                                                              \
    }                                                                          \
  };
__GPUOPT_WORD(unsigned short, ".b16", "h")
__GPUOPT_WORD(unsigned, ".b32", "r")
__GPUOPT_WORD(unsigned long long, ".b64", "l")
#undef __GPUOPT_WORD

// A value's type follows the pointer's, without its qualifiers.
template <class __T> struct __gpuopt_value {
  typedef __T __type;
};
template <class __T> struct __gpuopt_value<const __T> : __gpuopt_value<__T> {};
template <class __T>
struct __gpuopt_value<volatile __T> : __gpuopt_value<__T> {};
template <class __T>
struct __gpuopt_value<const volatile __T> : __gpuopt_value<__T> {};
#define __GPUOPT_VALUE typename __gpuopt_value<__T>::__type
#define __GPUOPT_WORD __gpuopt_word<sizeof(__T)>
#define __GPUOPT_BITS(__v)                                                     \
  __builtin_bit_cast(typename __GPUOPT_WORD::__bits, __v)

template <class __T>
__GPUOPT_DEVICE __GPUOPT_VALUE __nv_atomic_load_n(__T *__p, __GPUOPT_ORDER) {
  __gpuopt_fences __fences(__order, __scope);
  return __builtin_bit_cast(__GPUOPT_VALUE,
                            __GPUOPT_WORD::__load(__p, __scope));
}
template <class __T>
__GPUOPT_DEVICE void __nv_atomic_store_n(__T *__p, __GPUOPT_VALUE __v,
                                         __GPUOPT_ORDER) {
  __nv_atomic_thread_fence(__order, __scope);
  __GPUOPT_WORD::__store(__p, __GPUOPT_BITS(__v), __scope);
}
template <class __T>
__GPUOPT_DEVICE __GPUOPT_VALUE __nv_atomic_exchange_n(__T *__p,
                                                      __GPUOPT_VALUE __v,
                                                      __GPUOPT_ORDER) {
  __gpuopt_fences __fences(__order, __scope);
  return __builtin_bit_cast(
      __GPUOPT_VALUE,
      __GPUOPT_WORD::__exchange(__p, __GPUOPT_BITS(__v), __scope));
}
template <class __T>
__GPUOPT_DEVICE bool __nv_atomic_compare_exchange_n(
    __T *__p, __GPUOPT_VALUE *__expected, __GPUOPT_VALUE __v, bool,
    int __success, int __failure, int __scope = __NV_THREAD_SCOPE_SYSTEM) {
  int __order = __success > __failure ? __success : __failure;
  if (__order == __NV_ATOMIC_RELEASE && __failure != __NV_ATOMIC_RELAXED)
    __order = __NV_ATOMIC_ACQ_REL;
  __gpuopt_fences __fences(__order, __scope);
  auto __wanted = __GPUOPT_BITS(*__expected);
  auto __old = __GPUOPT_WORD::__cas(__p, __wanted, __GPUOPT_BITS(__v), __scope);
  if (__old != __wanted)
    *__expected = __builtin_bit_cast(__GPUOPT_VALUE, __old);
  return __old == __wanted;
}

template <class __T>
__GPUOPT_DEVICE void __nv_atomic_load(__T *__p, __GPUOPT_VALUE *__result,
                                      __GPUOPT_ORDER) {
  *__result = __nv_atomic_load_n(__p, __order, __scope);
}
template <class __T>
__GPUOPT_DEVICE void __nv_atomic_store(__T *__p, const __GPUOPT_VALUE *__v,
                                       __GPUOPT_ORDER) {
  __nv_atomic_store_n(__p, *__v, __order, __scope);
}
template <class __T>
__GPUOPT_DEVICE void __nv_atomic_exchange(__T *__p, const __GPUOPT_VALUE *__v,
                                          __GPUOPT_VALUE *__result,
                                          __GPUOPT_ORDER) {
  *__result = __nv_atomic_exchange_n(__p, *__v, __order, __scope);
}
template <class __T>
__GPUOPT_DEVICE bool
__nv_atomic_compare_exchange(__T *__p, __GPUOPT_VALUE *__expected,
                             const __GPUOPT_VALUE *__v, bool __weak_ok,
                             int __success, int __failure,
                             int __scope = __NV_THREAD_SCOPE_SYSTEM) {
  return __nv_atomic_compare_exchange_n(__p, __expected, *__v, __weak_ok,
                                        __success, __failure, __scope);
}

// One type's case of an arithmetic operation. __U is the operand's type.
#define __GPUOPT_CASE(__test, __op, __U, __reg)                                \
  if (__test) {                                                                \
    __U __x = (__U)__v;                                                        \
    __GPUOPT_SCOPED("atom.relaxed", __op " %0, [%1], %0;",                     \
                    "+" __reg(__x) : "l"(__p));                                \
    return (__GPUOPT_VALUE)__x;                                                \
  }
#define __GPUOPT_INTEGERS(__test, __op)                                        \
  __GPUOPT_CASE(__test && sizeof(__T) == 4, __op "32", unsigned, "r")          \
  __GPUOPT_CASE(__test && sizeof(__T) == 8, __op "64", unsigned long long, "l")
#define __GPUOPT_IS_FLOAT                                                      \
  (__is_same(__GPUOPT_VALUE, float) || __is_same(__GPUOPT_VALUE, double))
#define __GPUOPT_FETCH(__fetch, __plain, __takes_floats, ...)                  \
  template <class __T>                                                         \
  __GPUOPT_DEVICE __GPUOPT_VALUE __fetch(__T *__p, __GPUOPT_VALUE __v,         \
                                         __GPUOPT_ORDER) {                     \
    static_assert(                                                             \
        (sizeof(__T) == 4 || sizeof(__T) == 8) &&                              \
            (__GPUOPT_IS_FLOAT ? __takes_floats : __is_integral(__T)),         \
        #__fetch " on this type is not supported by clang");                   \
    __gpuopt_fences __fences(__order, __scope);                                \
    __VA_ARGS__                                                                \
    __builtin_unreachable();                                                   \
  }                                                                            \
  template <class __T>                                                         \
  __GPUOPT_DEVICE void __plain(__T *__p, __GPUOPT_VALUE __v, __GPUOPT_ORDER) { \
    __fetch(__p, __v, __order, __scope);                                       \
  }
#define __GPUOPT_ADD                                                           \
  __GPUOPT_CASE(__is_same(__GPUOPT_VALUE, float), ".add.f32", float, "f")      \
  __GPUOPT_CASE(__is_same(__GPUOPT_VALUE, double), ".add.f64", double, "d")    \
  __GPUOPT_INTEGERS(true, ".add.u")
#define __GPUOPT_SUBTRACT                                                      \
  __v = __GPUOPT_IS_FLOAT ? -__v : (__GPUOPT_VALUE)(0ull - __v);               \
  __GPUOPT_ADD
#define __GPUOPT_BY_SIGN(__op)                                                 \
  __GPUOPT_INTEGERS((__GPUOPT_VALUE)(-1) < 0, __op ".s")                       \
  __GPUOPT_INTEGERS(true, __op ".u")

__GPUOPT_FETCH(__nv_atomic_fetch_add, __nv_atomic_add, true, __GPUOPT_ADD)
__GPUOPT_FETCH(__nv_atomic_fetch_sub, __nv_atomic_sub, true, __GPUOPT_SUBTRACT)
__GPUOPT_FETCH(__nv_atomic_fetch_min, __nv_atomic_min, false,
               __GPUOPT_BY_SIGN(".min"))
__GPUOPT_FETCH(__nv_atomic_fetch_max, __nv_atomic_max, false,
               __GPUOPT_BY_SIGN(".max"))
__GPUOPT_FETCH(__nv_atomic_fetch_and, __nv_atomic_and, false,
               __GPUOPT_INTEGERS(true, ".and.b"))
__GPUOPT_FETCH(__nv_atomic_fetch_or, __nv_atomic_or, false,
               __GPUOPT_INTEGERS(true, ".or.b"))
__GPUOPT_FETCH(__nv_atomic_fetch_xor, __nv_atomic_xor, false,
               __GPUOPT_INTEGERS(true, ".xor.b"))

#undef __GPUOPT_BY_SIGN
#undef __GPUOPT_SUBTRACT
#undef __GPUOPT_ADD
#undef __GPUOPT_FETCH
#undef __GPUOPT_IS_FLOAT
#undef __GPUOPT_INTEGERS
#undef __GPUOPT_CASE
#undef __GPUOPT_BITS
#undef __GPUOPT_WORD
#undef __GPUOPT_VALUE
#undef __GPUOPT_ORDER
#undef __GPUOPT_SCOPED
#undef __GPUOPT_CLUSTER
#endif

#endif
