// Arithmetic as the toolkit's headers and libdevice emit it for sm_90, without
// the toolkit. It follows prelude.h.
#pragma once

#define INLINE __device__ inline __attribute__((always_inline))

#define NARROW_OPERATOR(T, R, Op, Text)                                        \
  friend INLINE T operator Op(T X, T Y) {                                      \
    T Z;                                                                       \
    asm(Text : "=" R(Z.Bits) : R(X.Bits), R(Y.Bits));                          \
    return Z;                                                                  \
  }                                                                            \
  INLINE T &operator Op## = (T Y) { return *this = *this Op Y; }

// A type whose values are in registers of the class R. The texts of its sums
// and products lie between Open and Close.
#define NARROW_TYPE(T, Word, R, Name, Open, Close, FromFloat, ToFloat)         \
  struct T {                                                                   \
    Word Bits;                                                                 \
    T() = default;                                                             \
    INLINE T(float X) { asm(FromFloat : "=" R(Bits) : "f"(X)); }               \
    INLINE explicit operator float() const {                                   \
      float X;                                                                 \
      asm(ToFloat : "=f"(X) : R(Bits));                                        \
      return X;                                                                \
    }                                                                          \
    NARROW_OPERATOR(T, R, +, Open "add." Name " %0,%1,%2;" Close)              \
    NARROW_OPERATOR(T, R, -, Open "sub." Name " %0,%1,%2;" Close)              \
    NARROW_OPERATOR(T, R, *, Open "mul." Name " %0,%1,%2;" Close)              \
    friend INLINE T operator-(T X) {                                           \
      asm("{neg." Name " %0,%1;\n}" : "=" R(X.Bits) : R(X.Bits));              \
      return X;                                                                \
    }                                                                          \
    friend INLINE T fused(T X, T Y, T Z) {                                     \
      asm("{fma.rn." Name " %0,%1,%2,%3;\n}"                                   \
          : "=" R(Z.Bits)                                                      \
          : R(X.Bits), R(Y.Bits), R(Z.Bits));                                  \
      return Z;                                                                \
    }                                                                          \
  };

NARROW_TYPE(Half, unsigned short, "h", "f16", "{", "\n}",
            "{  cvt.rn.f16.f32 %0, %1;}\n", "{  cvt.f32.f16 %0, %1;}\n")
NARROW_TYPE(BFloat, unsigned short, "h", "bf16", "{ ", " }\n",
            "{  cvt.rn.bf16.f32 %0, %1;}\n", "{ cvt.f32.bf16 %0, %1;}\n")
// A pair converts to its low element.
NARROW_TYPE(Half2, unsigned, "r", "f16x2", "{", "\n}",
            "{.reg .f16 low;\n  cvt.rn.f16.f32 low, %1;\n"
            "  mov.b32 %0, {low,low};}\n",
            "{.reg .f16 low,high;\n  mov.b32 {low,high},%1;\n"
            "  cvt.f32.f16 %0, low;}\n")
NARROW_TYPE(BFloat2, unsigned, "r", "bf16x2", "{ ", " }\n",
            "{.reg .b16 low;\n  cvt.rn.bf16.f32 low, %1;\n"
            "  mov.b32 %0, {low,low};}\n",
            "{.reg .b16 low,high;\n  mov.b32 {low,high},%1;\n"
            "  cvt.f32.bf16 %0, low;}\n")

#define NARROW_RELATION(T, Pair, Op, Opcode)                                   \
  INLINE bool operator Op(T X, T Y) {                                          \
    unsigned short Holds;                                                      \
    asm("{ .reg .pred __$temp3;\n  " Opcode "  __$temp3, %1, %2;\n"            \
        "  selp.u16 %0, 1, 0, __$temp3;}"                                      \
        : "=h"(Holds)                                                          \
        : "h"(X.Bits), "h"(Y.Bits));                                           \
    return Holds;                                                              \
  }                                                                            \
  INLINE bool operator Op(Pair X, float Y) { return float(X) Op Y; }           \
  INLINE bool operator Op(Pair X, Pair Y) { return X Op float(Y); }

NARROW_RELATION(Half, Half2, <, "setp.lt.f16")
NARROW_RELATION(Half, Half2, >, "setp.gt.f16")
NARROW_RELATION(BFloat, BFloat2, <, "setp.lt.bf16")
NARROW_RELATION(BFloat, BFloat2, >, "setp.gt.bf16")

// The products of libdevice carry no flags, and yet fuse.
INLINE float flaglessProduct(float X, float Y) {
#pragma clang fp contract(off)
  return X * Y;
}

INLINE float fastLog(float X) {
  return flaglessProduct(__nvvm_lg2_approx_f(X), 0.693147182f);
}
INLINE float fastExp(float X) {
  return __nvvm_ex2_approx_f(flaglessProduct(X, 1.44269502f));
}
INLINE float fastPow(float X, float Y) {
  return __nvvm_ex2_approx_f(flaglessProduct(Y, __nvvm_lg2_approx_f(X)));
}
INLINE float fastDivide(float X, float Y) { return __nvvm_div_approx_f(X, Y); }
INLINE float fastTan(float X) {
  return fastDivide(__nvvm_sin_approx_f(X), __nvvm_cos_approx_f(X));
}
INLINE float fastRsqrt(float X) { return __nvvm_rsqrt_approx_f(X); }
INLINE float fastSqrt(float X) { return __nvvm_sqrt_approx_f(X); }

// Assembly as programs write it themselves.

INLINE unsigned scramble(unsigned X) {
  asm("{\n .reg .b32 t;\n mad.lo.u32 t, %0, 77, 5;\n xor.b32 %0, %0, t;\n}"
      : "+r"(X));
  return X;
}
INLINE float scramble(float X) {
  asm("{ .reg .f32 t; mul.rn.f32 t, %1, %1; sub.rn.f32 %0, 0f3F000000, t; }"
      : "=f"(X)
      : "f"(X));
  return X;
}
INLINE unsigned fold(unsigned X) {
  unsigned Low, High;
  asm("min.u32 %0, %2, 0x7fffffff; max.s32 %1, %2, -9;"
      : "=&r"(Low), "=r"(High)
      : "r"(X));
  return Low + 3 * High;
}
INLINE float fold(float X) {
  asm("{ .reg .pred p; .reg .f32 t;\n neg.f32 t, %0;\n"
      " setp.gt.f32 p, %0, 0f3F000000;\n selp.f32 %0, t, %0, p; }"
      : "+f"(X));
  return X;
}
// It declares a register outside braces, so a kernel may hold only one copy.
INLINE int oncePerKernel(int X) {
  asm(".reg .b32 scratch;\n add.s32 scratch, %1, 3;\n min.s32 %0, scratch, 7;"
      : "=r"(X)
      : "r"(X));
  return X;
}
