// Loops with effects that are not modelled are left alone.
//
// RUN: %simplified | %opt -passes='function(gpuopt-speculate,gpuopt-unroll)' -gpuopt-force-unroll=4 -pass-remarks-missed=gpuopt -S 2> %t | FileCheck %s --check-prefix=IR --implicit-check-not=gpuopt.loop
// RUN: FileCheck %s < %t

// IR: @atomic(

extern "C" __device__ int printf(const char *, ...);
__device__ void external(float *);

#define SUM_WITH(NAME, STATEMENT)                                              \
  KERNEL NAME(float *Y, float *X, int *Flag, void (*Callee)(), int N) {        \
    for (int J = 0; J < N; J++) {                                              \
      STATEMENT;                                                               \
      *Y += X[J];                                                              \
    }                                                                          \
  }

// CHECK-COUNT-2: the loop contains an atomic operation
SUM_WITH(atomic, __nvvm_atom_add_gen_i(Flag, 1))

// CHECK-COUNT-2: the loop contains a volatile access
SUM_WITH(polling, *static_cast<volatile int *>(Flag))

// CHECK-COUNT-2: the loop contains a fence
SUM_WITH(fence, __nvvm_membar_gl())

// CHECK-COUNT-2: the loop contains inline assembly
SUM_WITH(dependentLaunch, asm volatile("griddepcontrol.wait;" :: : "memory"))

// CHECK-COUNT-2: the loop contains inline assembly
SUM_WITH(clock, asm("mov.u32 %0, %%clock;" : "=r"(Flag[J])))

// CHECK-COUNT-2: the loop contains a call with unknown effects
SUM_WITH(printing, printf("%d", J))

// CHECK-COUNT-2: the loop contains a call with unknown effects
SUM_WITH(calling, external(Y))

// CHECK-COUNT-2: the loop contains a call with unknown effects
SUM_WITH(indirect, Callee())

__device__ int depth(int *Tree, int Node) {
  return Node < 0 ? 0 : depth(Tree, Tree[Node]) / depth(Tree, Tree[Node + 1]);
}
// CHECK-COUNT-2: the loop contains a call with unknown effects
SUM_WITH(recursive, *Y += depth(Flag, J))
