// Device functions that clang lacks or gives another meaning.
//
// REQUIRES: cuda
// DEFINE: %{clang} = %cuda -isystem %S/../../tools/dialect/include \
// DEFINE:   -include gpuopt_nvcc.h
// RUN: %{clang} --cuda-device-only --offload-arch=sm_75 -O2 -S %s -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin
// RUN: %{clang} --cuda-device-only --offload-arch=sm_100 -O2 -S %s -o %t.ptx
// RUN: FileCheck %s --check-prefixes=CHECK,SM100 < %t.ptx
// RUN: ptxas -arch=sm_100 %t.ptx -o %t.cubin

// CHECK-LABEL: .entry hints(
// CHECK: ld.global.lu.v4.f32
// CHECK: st.global.cs.v4.f32
// CHECK: ld.global.ca.u64
// CHECK: st.global.wt.u64
extern "C" __global__ void hints(float4 *F, unsigned long *L) {
  __stcs(F, __ldlu(F + 1));
  __stwt(L, __ldca(L + 1));
}

// CHECK-LABEL: .entry poll(
// CHECK: [[LOOP:\$L__BB[0-9_]+]]:
// CHECK: ld.global.cg.s32
// CHECK: bra [[LOOP]]
extern "C" __global__ void poll(int *Flag) {
  while (!__ldcg(Flag))
    ;
}

// CHECK-LABEL: .entry others(
// CHECK-DAG: %clock64
// CHECK-DAG: tanh.approx.f32
// CHECK-DAG: isspacep.param
// CHECK-DAG: prmt.b32
// CHECK-DAG: call{{.*}}__cuda_syscall_aligned_malloc
extern "C" __global__ void others(long *L, float *F, unsigned *U, void **P) {
  *L = clock();
  F[0] = __tanhf(F[0]);
  F[1] = nanf("");
  U[0] = __isGridConstant(*P);
  U[1] = __nv_bswap32(U[1]);
  *P = __nv_aligned_device_malloc(64, 32);
}

#if __CUDA_ARCH__ >= 1000
// SM100-LABEL: .entry recent(
// SM100-DAG: fma.rm.f32x2
// SM100-DAG: max.s16x2
// SM100-DAG: redux.sync.add.s32
// SM100-DAG: cvt.rn.f64.s32
extern "C" __global__ void recent(float2 *F, unsigned *U, double *D, int I) {
  *F = __ffma2_rd(F[0], F[1], F[2]);
  *U = __vmaxs2(U[0], U[1]);
  *D = __reduce_add_sync(~0u, I);
}
#endif
