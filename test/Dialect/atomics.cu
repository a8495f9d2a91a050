// Atomics have nvcc's order, scope and signedness.
//
// REQUIRES: cuda
// DEFINE: %{clang} = %cuda -isystem %S/../../tools/dialect/include \
// DEFINE:   -include gpuopt_nvcc.h
// RUN: %{clang} --cuda-device-only --offload-arch=sm_90 -O2 -S %s -o %t.ptx
// RUN: FileCheck %s --implicit-check-not=fence < %t.ptx
// RUN: ptxas -arch=sm_90 %t.ptx -o %t.cubin

// CHECK-LABEL: .entry relaxed(
// CHECK: atom{{(.relaxed.gpu)?}}.global.add.u32
// CHECK: atom.cas.b32
// CHECK: atom.cas.b64
// CHECK: atom.cas.b16
extern "C" __global__ void relaxed(int *I, unsigned long long *L,
                                   unsigned short *S) {
  atomicAdd(I, 1);
  atomicCAS(I, 1, 2);
  atomicCAS(L, 1, 2);
  atomicCAS(S, 1, 2);
}

// CHECK-LABEL: .entry signs(
// CHECK: atom.cta.max.u32
// CHECK: atom.sys.min.u64
// CHECK: atom.cta.max.s32
extern "C" __global__ void signs(unsigned *U, unsigned long long *L, int *I) {
  atomicMax_block(U, 1);
  atomicMin_system(L, 1);
  atomicMax_block(I, 1);
}

struct alignas(16) Pair {
  long A, B;
};

// CHECK-LABEL: .entry unusedResults(
// CHECK: atom.add.v2.f32
// CHECK: atom.sys.add.v4.f32
// CHECK: atom.cas.b128
// CHECK: atom.cta.exch.b128
extern "C" __global__ void unusedResults(float2 *F2, float4 *F4, Pair *P) {
  atomicAdd(F2, F2[1]);
  atomicAdd_system(F4, F4[1]);
  atomicCAS(P, P[1], P[2]);
  atomicExch_block(P, P[1]);
}

// CHECK-LABEL: .entry arithmetic(
// CHECK: atom.relaxed.gpu.add.f32
// CHECK: mov.b64 [[MINUS:%rd[0-9]+]], -3;
// CHECK: atom.relaxed.sys.add.u64 [[MINUS]]
// CHECK: atom.relaxed.cta.min.s64
// CHECK: atom.relaxed.cluster.max.u32
// CHECK: atom.relaxed.sys.xor.b32
extern "C" __global__ void arithmetic(float *F, long *L, unsigned *U) {
  __nv_atomic_add(F, 1, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  __nv_atomic_fetch_sub(L, 3, __NV_ATOMIC_RELAXED);
  __nv_atomic_min(L, 1, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_BLOCK);
  __nv_atomic_max(U, 1, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_CLUSTER);
  __nv_atomic_xor(U, 1, __NV_ATOMIC_RELAXED);
}

// CHECK-LABEL: .entry ordered(
// CHECK: ld.relaxed.gpu.b64
// CHECK: fence.acq_rel.gpu
// CHECK: fence.acq_rel.cta
// CHECK: st.relaxed.cta.b64
// CHECK: fence.sc.sys
// CHECK: atom.relaxed.sys.cas.b32
// CHECK: fence.acq_rel.sys
// CHECK: atom.relaxed.sys.exch.b32
extern "C" __global__ void ordered(const double *In, double *Out, int *I) {
  double V;
  __nv_atomic_load(In, &V, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_DEVICE);
  __nv_atomic_store(Out, &V, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_BLOCK);
  __nv_atomic_compare_exchange(I, I + 1, I + 2, false, __NV_ATOMIC_SEQ_CST,
                               __NV_ATOMIC_RELAXED);
  __nv_atomic_exchange(I, I + 1, I + 2, __NV_ATOMIC_RELAXED);
}
