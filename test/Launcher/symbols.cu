// Symbols and memory spaces are as a link expects them of nvcc.
//
// RUN: %fresh
// RUN: %launch -dc %s -DNAME=first -o first.o -Xcudafe --diag_suppress=177 -Xfatbin -compress-all
// RUN: %launch -dc %s -DNAME=second -o second.o -DCUDA_API_PER_THREAD_DEFAULT_STREAM \
// RUN:   -device-entity-has-hidden-visibility=true
// RUN: %launch -dlink first.o second.o
// RUN: llvm-readelf -s second.o | FileCheck %s --check-prefix=HOST
// HOST-DAG: cudaLaunchKernel_ptsz
// HOST-DAG: _ZN6second5sizedILi1EEEvv
// HOST-DAG: PROTECTED {{.*}} _ZN6second4readEPi
//
// RUN: %launch -ptx %s -DNAME=whole -DUNUSED -Xcompiler -funsigned-char -o - \
// RUN:   | FileCheck %s --implicit-check-not=undefined
// CHECK-DAG: .global {{.*}}Table
// CHECK-DAG: .const {{.*}}Declared

namespace NAME {
extern __device__ const int Table[2];
__device__ const int Table[2] = {5, 6};
__constant__ int Declared[2];
__global__ void read(int *P) { *P = Table[P[0]] + Declared[P[1]]; }

template <auto N> void sized() {}
template void sized<1>();
} // namespace NAME

#ifdef UNUSED
static_assert(char(-1) > 0);
__device__ int undefined();
__device__ int unused() { return undefined(); }
#endif
