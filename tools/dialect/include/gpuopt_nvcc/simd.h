// The SIMD functions (__vsubss4, __vcmpeq2, ...) as arithmetic on whole words.
// Clang uses PTX's video instructions, which ptxas expands lane by lane.

#ifndef __GPUOPT_NVCC_SIMD_H__
#define __GPUOPT_NVCC_SIMD_H__

#include "declare.h"

// A word as lanes of __Width bits. A comparison leaves its result in the top
// bit of each lane, and anything in the others.
template <int __Width> struct __gpuopt_lanes {
  static constexpr unsigned __top = __Width == 8 ? 0x80808080u : 0x80008000u;

  // Each lane's top bit, as 0 or 1 and as a mask.
  __GPUOPT_DEVICE unsigned __flag(unsigned __x) {
    return (__x & __top) >> (__Width - 1);
  }
  __GPUOPT_DEVICE unsigned __mask(unsigned __x) {
    return __nvvm_prmt(__x, 0, __Width == 8 ? 0xba98 : 0xbb99);
  }
  __GPUOPT_DEVICE unsigned __select(unsigned __test, unsigned __a,
                                    unsigned __b) {
    return __b ^ ((__a ^ __b) & __mask(__test));
  }

  // The top bits stay out of the sum, so that no carry leaves a lane.
  __GPUOPT_DEVICE unsigned __add(unsigned __a, unsigned __b) {
    return ((__a & ~__top) + (__b & ~__top)) ^ ((__a ^ __b) & __top);
  }
  __GPUOPT_DEVICE unsigned __sub(unsigned __a, unsigned __b) {
    return ((__a | __top) - (__b & ~__top)) ^ (~(__a ^ __b) & __top);
  }

  __GPUOPT_DEVICE unsigned __ne(unsigned __a, unsigned __b) {
    return (((__a ^ __b) & ~__top) + ~__top) | (__a ^ __b);
  }
  __GPUOPT_DEVICE unsigned __geu(unsigned __a, unsigned __b) {
    return (__a & ~__b) | (~(__a ^ __b) & ((__a | __top) - (__b & ~__top)));
  }
  __GPUOPT_DEVICE unsigned __ges(unsigned __a, unsigned __b) {
    return (~__a & __b) | (~(__a ^ __b) & ((__a | __top) - (__b & ~__top)));
  }

  __GPUOPT_DEVICE unsigned __addus(unsigned __a, unsigned __b) {
    unsigned __sum = __add(__a, __b);
    return __sum | __mask((__a & __b) | ((__a | __b) & ~__sum));
  }
  __GPUOPT_DEVICE unsigned __subus(unsigned __a, unsigned __b) {
    return __sub(__a, __b) & __mask(__geu(__a, __b));
  }
  // On overflow the result is the limit that has the sign of __a.
  __GPUOPT_DEVICE unsigned __addss(unsigned __a, unsigned __b) {
    unsigned __sum = __add(__a, __b);
    return __select(~(__a ^ __b) & (__a ^ __sum), __mask(__a) ^ ~__top, __sum);
  }
  __GPUOPT_DEVICE unsigned __subss(unsigned __a, unsigned __b) {
    unsigned __diff = __sub(__a, __b);
    return __select((__a ^ __b) & (__a ^ __diff), __mask(__a) ^ ~__top, __diff);
  }
  __GPUOPT_DEVICE unsigned __avgu(unsigned __a, unsigned __b) {
    return (__a | __b) - (((__a ^ __b) >> 1) & ~__top);
  }
  __GPUOPT_DEVICE unsigned __abs(unsigned __a) {
    return (__a ^ __mask(__a)) + __flag(__a);
  }
  __GPUOPT_DEVICE unsigned __absss(unsigned __a) {
    return __abs(__a) - __flag(__abs(__a));
  }
};

#define __GPUOPT_SIMD_N(__name, __count, __parameters, __result)               \
  __GPUOPT_REPLACE unsigned __name##__count __parameters {                     \
    typedef __gpuopt_lanes<32 / __count> __L;                                  \
    return __result;                                                           \
  }
#define __GPUOPT_UNARY(__name, __result)                                       \
  __GPUOPT_SIMD_N(__name, 2, (unsigned __a), __result)                         \
  __GPUOPT_SIMD_N(__name, 4, (unsigned __a), __result)
#define __GPUOPT_BINARY_N(__name, __count, __result)                           \
  __GPUOPT_SIMD_N(__name, __count, (unsigned __a, unsigned __b), __result)
#define __GPUOPT_BINARY(__name, __result)                                      \
  __GPUOPT_BINARY_N(__name, 2, __result)                                       \
  __GPUOPT_BINARY_N(__name, 4, __result)
#define __GPUOPT_COMPARE(__set, __cmp, __test)                                 \
  __GPUOPT_BINARY(__set, __L::__flag(__test))                                  \
  __GPUOPT_BINARY(__cmp, __L::__mask(__test))

__GPUOPT_COMPARE(__vseteq, __vcmpeq, ~__L::__ne(__a, __b))
__GPUOPT_COMPARE(__vsetne, __vcmpne, __L::__ne(__a, __b))
__GPUOPT_COMPARE(__vsetges, __vcmpges, __L::__ges(__a, __b))
__GPUOPT_COMPARE(__vsetgeu, __vcmpgeu, __L::__geu(__a, __b))
__GPUOPT_COMPARE(__vsetles, __vcmples, __L::__ges(__b, __a))
__GPUOPT_COMPARE(__vsetleu, __vcmpleu, __L::__geu(__b, __a))
__GPUOPT_COMPARE(__vsetlts, __vcmplts, ~__L::__ges(__a, __b))
__GPUOPT_COMPARE(__vsetltu, __vcmpltu, ~__L::__geu(__a, __b))
__GPUOPT_COMPARE(__vsetgts, __vcmpgts, ~__L::__ges(__b, __a))
__GPUOPT_COMPARE(__vsetgtu, __vcmpgtu, ~__L::__geu(__b, __a))

__GPUOPT_BINARY(__vaddss, __L::__addss(__a, __b))
__GPUOPT_BINARY(__vaddus, __L::__addus(__a, __b))
__GPUOPT_BINARY(__vsubss, __L::__subss(__a, __b))
__GPUOPT_BINARY(__vsubus, __L::__subus(__a, __b))
__GPUOPT_BINARY(__vavgu, __L::__avgu(__a, __b))
__GPUOPT_UNARY(__vabs, __L::__abs(__a))
__GPUOPT_UNARY(__vabsss, __L::__absss(__a))
__GPUOPT_UNARY(__vnegss, __L::__subss(0, __a))

// The unsigned forms are single instructions.
__GPUOPT_BINARY_N(__vabsdiffs, 4,
                  __vabsdiffu4(__a ^ __L::__top, __b ^ __L::__top))
__GPUOPT_BINARY_N(__vsads, 4, __vsadu4(__a ^ __L::__top, __b ^ __L::__top))

#define __GPUOPT_MIN_MAX(__count)                                              \
  __GPUOPT_BINARY_N(__vmaxs, __count,                                          \
                    __L::__select(__L::__ges(__a, __b), __a, __b))             \
  __GPUOPT_BINARY_N(__vmaxu, __count,                                          \
                    __L::__select(__L::__geu(__a, __b), __a, __b))             \
  __GPUOPT_BINARY_N(__vmins, __count,                                          \
                    __L::__select(__L::__ges(__a, __b), __b, __a))             \
  __GPUOPT_BINARY_N(__vminu, __count,                                          \
                    __L::__select(__L::__geu(__a, __b), __b, __a))
__GPUOPT_MIN_MAX(4)

#if __GPUOPT_ARCH >= 900
#define __GPUOPT_NATIVE(__name, __op)                                          \
  __GPUOPT_REPLACE unsigned __name(unsigned __a, unsigned __b) {               \
    __asm__(__op " %0, %0, %1;" : "+r"(__a) : "r"(__b));                       \
    return __a;                                                                \
  }
__GPUOPT_NATIVE(__vadd2, "add.u16x2")
__GPUOPT_NATIVE(__vmaxs2, "max.s16x2")
__GPUOPT_NATIVE(__vmaxu2, "max.u16x2")
__GPUOPT_NATIVE(__vmins2, "min.s16x2")
__GPUOPT_NATIVE(__vminu2, "min.u16x2")
#undef __GPUOPT_NATIVE
#else
__GPUOPT_MIN_MAX(2)
#endif

#undef __GPUOPT_MIN_MAX
#undef __GPUOPT_COMPARE
#undef __GPUOPT_BINARY
#undef __GPUOPT_BINARY_N
#undef __GPUOPT_UNARY
#undef __GPUOPT_SIMD_N

#endif
