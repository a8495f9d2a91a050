// Runs the SIMD functions on the CPU, against their definitions lane by lane.
//
// RUN: clang++ -x c++ -O1 -isystem %S/../../tools/dialect/include %s -o %t
// RUN: %t

#include <algorithm>
#include <cstdio>
#include <cstdlib>

static int lane(unsigned Word, int Index, int Width, bool Signed) {
  unsigned Top = Word << (32 - Width * (Index + 1));
  return Signed ? int(Top) >> (32 - Width) : Top >> (32 - Width);
}

static int saturate(int Value, int Width, bool Signed) {
  int Least = Signed ? -(1 << (Width - 1)) : 0;
  return std::min(std::max(Value, Least), Least + (1 << Width) - 1);
}

template <class Function>
static unsigned byLane(unsigned A, unsigned B, int Width, bool Signed,
                       Function F) {
  unsigned Result = 0;
  for (int I = 0; I < 32 / Width; ++I)
    Result |= (F(lane(A, I, Width, Signed), lane(B, I, Width, Signed)) &
               ((1u << Width) - 1))
              << (Width * I);
  return Result;
}

static unsigned sumOfDifferences(unsigned A, unsigned B, bool Signed) {
  unsigned Sum = 0;
  for (int I = 0; I < 4; ++I)
    Sum += abs(lane(A, I, 8, Signed) - lane(B, I, 8, Signed));
  return Sum;
}

// The instructions that the header builds on.
static unsigned __nvvm_prmt(unsigned A, unsigned, unsigned Selector) {
  unsigned Result = 0;
  for (int I = 0; I < 4; ++I, Selector >>= 4) {
    int Byte = lane(A, Selector & 3, 8, true);
    Result |= ((Selector & 8 ? Byte >> 7 : Byte) & 0xffu) << (8 * I);
  }
  return Result;
}
static unsigned __vabsdiffu4(unsigned A, unsigned B) {
  return byLane(A, B, 8, false, [](int X, int Y) { return abs(X - Y); });
}
static unsigned __vsadu4(unsigned A, unsigned B) {
  return sumOfDifferences(A, B, false);
}

#define __CUDA_ARCH__ 750
#define __device__
#define __forceinline__ inline
#include <gpuopt_nvcc/simd.h>

static void expect(bool Holds, const char *Name, unsigned A, unsigned B) {
  if (Holds)
    return;
  printf("%s is wrong for %08x, %08x\n", Name, A, B);
  exit(1);
}

#define EXPECT_LANES(Call, Width, IsSigned, Lane)                              \
  expect(Call == byLane(A, B, Width, IsSigned,                                 \
                        [](int X, int Y) {                                     \
                          [[maybe_unused]] auto Saturate = [](int V) {         \
                            return saturate(V, Width, IsSigned);               \
                          };                                                   \
                          return Lane;                                         \
                        }),                                                    \
         #Call, A, B)
#define EXPECT(Name, Arguments, IsSigned, Lane)                                \
  EXPECT_LANES(Name##2 Arguments, 16, IsSigned, Lane);                         \
  EXPECT_LANES(Name##4 Arguments, 8, IsSigned, Lane)
#define EXPECT_BOTH_SIGNS(Name, Lane)                                          \
  EXPECT(Name##s, (A, B), true, Lane);                                         \
  EXPECT(Name##u, (A, B), false, Lane)
#define EXPECT_ORDER(Name, Test)                                               \
  EXPECT_BOTH_SIGNS(__vset##Name, int(Test));                                  \
  EXPECT_BOTH_SIGNS(__vcmp##Name, -int(Test))

static void check(unsigned A, unsigned B) {
  EXPECT(__vseteq, (A, B), false, int(X == Y));
  EXPECT(__vcmpeq, (A, B), false, -int(X == Y));
  EXPECT(__vsetne, (A, B), false, int(X != Y));
  EXPECT(__vcmpne, (A, B), false, -int(X != Y));
  EXPECT_ORDER(ge, X >= Y);
  EXPECT_ORDER(gt, X > Y);
  EXPECT_ORDER(le, X <= Y);
  EXPECT_ORDER(lt, X < Y);
  EXPECT_BOTH_SIGNS(__vmax, int(std::max(X, Y)));
  EXPECT_BOTH_SIGNS(__vmin, int(std::min(X, Y)));
  EXPECT(__vaddss, (A, B), true, Saturate(X + Y));
  EXPECT(__vaddus, (A, B), false, Saturate(X + Y));
  EXPECT(__vsubss, (A, B), true, Saturate(X - Y));
  EXPECT(__vsubus, (A, B), false, Saturate(X - Y));
  EXPECT(__vavgu, (A, B), false, (X + Y + 1) / 2);
  EXPECT(__vabs, (A), true, abs(X));
  EXPECT(__vabsss, (A), true, Saturate(abs(X)));
  EXPECT(__vnegss, (A), true, Saturate(-X));
  EXPECT_LANES(__vabsdiffs4(A, B), 8, true, abs(X - Y));
  expect(__vsads4(A, B) == sumOfDifferences(A, B, true), "__vsads4", A, B);
}

int main() {
  // Every pair of bytes, in lanes whose neighbours carry and borrow or do not.
  const unsigned Neighbours[] = {0, 0x007f007f, 0x00800080, 0x00ff00ff};
  for (unsigned X = 0; X < 256; ++X)
    for (unsigned Y = 0; Y < 256; ++Y)
      for (unsigned N : Neighbours) {
        check(X * 0x01000100 | N, Y * 0x01000100 | Neighbours[(X + Y) % 4]);
        check(X * 0x00010001 | N << 8, Y * 0x00010001 | N << 8);
      }
}
