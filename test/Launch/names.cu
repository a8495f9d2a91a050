// A variant demangles as an overload of its kernel, and a descriptor is the name
// of an empty kernel.
//
// RUN: %device -O3 -S %s -o %t.ptx -fpass-plugin=%plugin -mllvm -gpuopt-force-variants=plain.merge-x4
// RUN: grep -o '\.entry [^(]*' %t.ptx | llvm-cxxfilt | FileCheck %s
// RUN: FileCheck %s --check-prefix=EMPTY < %t.ptx

// EMPTY: .entry __gpuopt_descriptor_{{[0-9a-f]+_[0-9a-zG-Z]+}}()
// EMPTY-NOT: {{^[[:space:]]+[a-z]}}
// EMPTY: ret;

__device__ int Cells[1024];
#define CELL Cells[blockIdx.x * blockDim.x + threadIdx.x]

// CHECK-DAG: .entry scale(float*, int, __gpuopt_plain_merge_x4_{{[0-9a-f]+}})
__global__ void scale(float *, int Value) { CELL = Value; }

// CHECK-DAG: .entry none(__gpuopt_plain_merge_x4_{{[0-9a-f]+}})
__global__ void none() { CELL = 1; }

// CHECK-DAG: .entry untyped(void*, __gpuopt_plain_merge_x4_{{[0-9a-f]+}})
__global__ void untyped(void *) { CELL = 2; }

// CHECK-DAG: .entry unmangled(__gpuopt_plain_merge_x4_{{[0-9a-f]+}})
extern "C" __global__ void unmangled(int Value) { CELL = Value; }

// CHECK-DAG: .entry _ZL8internali(__gpuopt_plain_merge_x4_{{[0-9a-f]+}})
[[gnu::used]] static __global__ void internal(int Value) { CELL = Value; }

// CHECK-DAG: .entry void space::pack<int, long>(int, long, __gpuopt_plain_merge_x4_{{[0-9a-f]+}})
// CHECK-DAG: .entry void space::pack<>(__gpuopt_plain_merge_x4_{{[0-9a-f]+}})
namespace space {
template <typename... Ts> __global__ void pack(Ts...) { CELL = sizeof...(Ts); }
template __global__ void pack(int, long);
template __global__ void pack();
} // namespace space
