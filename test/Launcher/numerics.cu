// Each numerical flag selects the instructions that it does with nvcc.
//
// DEFINE: %{ptx} = %launch -arch=sm_90 -ptx %s -o -
// RUN: %{ptx} | FileCheck %s --check-prefixes=CHECK,EXACT
// RUN: %{ptx} -prec-div=false -prec-sqrt false -fmad=false | FileCheck %s --check-prefixes=CHECK,LOOSE
// RUN: %{ptx} --ftz=true | FileCheck %s --check-prefixes=CHECK,FLUSH
// RUN: %{ptx} --use_fast_math | FileCheck %s --check-prefixes=CHECK,FAST

// CHECK-LABEL: .entry root(
// EXACT: sqrt.rn.f32
// LOOSE: sqrt.approx.f32
// FLUSH: sqrt.rn.ftz.f32
// FAST:  sqrt.approx.ftz.f32
extern "C" __global__ void root(float *X) { X[0] = sqrtf(X[0]); }

// CHECK-LABEL: .entry quotient(
// EXACT: div.rn.f32
// LOOSE: div.full.f32
// FLUSH: div.rn.ftz.f32
// FAST:  rcp.approx.ftz.f32
extern "C" __global__ void quotient(float *X) { X[0] /= X[1]; }

// CHECK-LABEL: .entry sum(
// EXACT: fma.rn.f32
// LOOSE: mul.rn.f32
// FLUSH: fma.rn.ftz.f32
// FAST:  fma.rn.ftz.f32
extern "C" __global__ void sum(float *X) { X[0] += X[1] * X[2]; }

// CHECK-LABEL: .entry power(
// FAST:      lg2.approx.ftz.f32
// FAST-NEXT: mul{{.*}}.ftz.f32
// FAST-NEXT: ex2.approx.ftz.f32
extern "C" __global__ void power(float *X) { X[0] = powf(X[0], X[1]); }

// CHECK-LABEL: .entry saturated(
// CHECK: st.global.{{.}}32 {{.*}}, 2147483647
// CHECK: cvt.rzi{{(.ftz)?}}.s32.f32
extern "C" __global__ void saturated(int *Wide, short *Narrow, float X) {
  *Wide = (int)INFINITY;
  *Narrow = (short)X;
  static_assert(sizeof(pow(X, 2)) == sizeof(double));
}

// CHECK-LABEL: .entry infinite(
// CHECK: setp.
extern "C" __global__ void infinite(float *X) { X[0] = X[0] == INFINITY; }
