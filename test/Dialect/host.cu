// Host code finds nvcc's names, with nvcc's types and values.
//
// REQUIRES: cuda
// DEFINE: %{clang} = %cuda -isystem %S/../../tools/dialect/include \
// DEFINE:   -include gpuopt_nvcc.h
// RUN: %{clang} --cuda-host-only -std=c++11 -Wall -Werror %s -o %t
// RUN: %t
// RUN: %{clang} --cuda-device-only --offload-arch=sm_75 -std=c++20 \
// RUN:   -fsyntax-only %s

static_assert(__is_same(decltype(min(1, 2u)), unsigned), "");
static_assert(__is_same(decltype(max(1L, 2L)), long), "");
static_assert(__is_same(decltype(max(1.f, 2.)), double), "");
static_assert(__is_same(decltype(sqrt(1.f)), float), "");
static_assert(__is_same(decltype(erfinv(1.f)), float), "");

// Names that nvcc leaves to the user.
int cuda;
short min(short, short) { return 7; }
template <class T> T max(T A, T) { return A; }

int main() {
  assert(min(-1, 2) == -1 && min(-1, 2u) == 2 && max(1, 2) == 2);
  assert(umax(1, -1) == ~0u && llmin(-1, 1) == -1 && ullmin(-1, 1) == 1);
  assert(min(NAN, 1.f) == 1 && max(1., NAN) == 1);
  assert(min(short(1), short(2)) == 7 && max('a', 'b') == 'a');
  assert(isfinite(1.f) && isnan(NAN) && isinf(INFINITY) && signbit(-0.));
  assert(abs(-1.5) == 1.5 && rsqrt(4.f) == .5f && normcdf(0.) == .5);
  assert(__vimax3_s32(1, 3, 2) == 3);
  assert(__vimax_s16x2_relu(0xffff0001, 0xfffe0002) == 2);
  assert(__nv_bswap32(0x01020304) == 0x04030201);
}
