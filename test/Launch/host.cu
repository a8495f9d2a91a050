// Launches that name their kernel, and calls that load one, go through the
// runtime.
//
// DEFINE: %{host} = clang++ -x cuda --cuda-host-only -nocudainc -nocudalib \
// DEFINE:   -Wno-unknown-cuda-version -Xclang -target-sdk-version=12.0 \
// DEFINE:   -include %S/../Inputs/prelude.h -fpass-plugin=%plugin -S -emit-llvm %s
// DEFINE: %{untouched} = FileCheck %s --check-prefix=UNTOUCHED --implicit-check-not=gpuopt.slot
//
// RUN: %{host} -O2 -o %t.ll && FileCheck %s < %t.ll
// RUN: %{host} -O2 -Xclang -fgpu-default-stream=per-thread -o - \
// RUN:   | FileCheck %s --check-prefix=PER-THREAD
// RUN: %{host} -O0 -o - | %{untouched}
// RUN: %{host} -O2 -mllvm -gpuopt-disable=variants -o - | %{untouched}
// RUN: %{host} -O2 --target=aarch64-apple-macos -Rpass-missed=gpuopt -o - 2> %t.remarks \
// RUN:   | %{untouched}
// RUN: FileCheck %s --check-prefix=OTHER-HOST < %t.remarks
//
// A second run adds nothing.
// RUN: %opt -S -passes='default<O2>' %t.ll | grep '^@gpuopt.slot' | count 2
//
// The object exports nothing new, and needs neither libcuda nor the C++ library.
// RUN: llc -filetype=obj -relocation-model=pic %t.ll -o - | llvm-nm -g - \
// RUN:   | FileCheck %s --check-prefix=SYMBOLS --implicit-check-not=gpuopt \
// RUN:       --implicit-check-not='U {{_Z|cu[A-Z]|__cxa_guard}}'

// UNTOUCHED: call {{.*}} @cudaLaunchKernel(ptr {{.*}}first
// PER-THREAD: call {{.*}} @gpuoptLaunchPerThread({{.*}}, ptr @cudaLaunchKernel_ptsz)
// OTHER-HOST: remark: launches left as they were: the plugin's runtime is built for
// SYMBOLS-DAG: w cudaGetDriverEntryPointByVersion
// SYMBOLS-DAG: w cudaGetFuncBySymbol
// SYMBOLS-DAG: w cudaGetKernel

struct dim3 {
  unsigned X, Y, Z;
  dim3(unsigned X = 1) : X(X), Y(1), Z(1) {}
};

extern "C" {
int __cudaPushCallConfiguration(dim3, dim3, size_t = 0, void * = nullptr);
int cudaLaunchKernel(const void *, dim3, dim3, void **, size_t, void *);
int cudaLaunchKernel_ptsz(const void *, dim3, dim3, void **, size_t, void *);
int cudaLaunchCooperativeKernel(const void *, dim3, dim3, void **, size_t,
                                void *);
int cudaFuncGetAttributes(void *, const void *);
int cudaFuncSetAttribute(const void *, int, int);
int cudaFuncSetCacheConfig(const void *, int);
int cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *, const void *, int,
                                                  size_t);
void cleanUp() noexcept;

// CHECK-LABEL: define {{.*}}first(
// CHECK: call {{.*}} @gpuoptLaunch(ptr {{[^,]*}}first, {{.*}}, ptr [[FIRST:@gpuopt.slot[.0-9]*]], ptr @cudaLaunchKernel)
__global__ void first(int *) {}
__global__ void second();

// A kernel has one slot, wherever it is used.
// CHECK-LABEL: define {{.*}} @chevrons(
// CHECK: call {{.*}} @gpuoptLaunch(ptr {{[^,]*}}first, {{.*}}, ptr [[FIRST]], ptr @cudaLaunchKernel)
void chevrons(int *Data) { first<<<4, 32>>>(Data); }

// CHECK-LABEL: define {{.*}} @attributes(
// CHECK: call {{.*}} @gpuoptPreload(ptr {{[^,]*}}first, ptr [[RESULT:%.*]], ptr [[FIRST]])
// CHECK-NEXT: call {{.*}} @cudaFuncGetAttributes(ptr {{.*}}[[RESULT]],
// CHECK-NOT: [[FIRST]])
// CHECK: call {{.*}} @gpuoptPreload(ptr {{[^,]*}}second, ptr {{[^,]*}}second, ptr [[SECOND:@gpuopt.slot[.0-9]*]])
// CHECK-NEXT: call {{.*}} @cudaFuncSetAttribute(
void attributes(void *Attributes) {
  cudaFuncGetAttributes(Attributes, reinterpret_cast<const void *>(first));
  cudaFuncSetAttribute(reinterpret_cast<const void *>(second), 8, 100);
}

// CHECK-LABEL: define {{.*}} @pointers(
// CHECK-NEXT: call {{.*}} @gpuoptPreload(ptr %0, ptr %1, ptr null)
// CHECK-NEXT: call {{.*}} @cudaOccupancyMaxActiveBlocksPerMultiprocessor(
// CHECK-NEXT: call {{.*}} @gpuoptSetCacheConfig(ptr {{.*}}%0, i32 {{.*}}2, ptr null, ptr @cudaFuncSetCacheConfig)
void pointers(const void *Kernel, int *Blocks) {
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(Blocks, Kernel, 32, 0);
  cudaFuncSetCacheConfig(Kernel, 2);
}

// CHECK-LABEL: define {{.*}} @unwinding(
// CHECK: [[STATUS:%.*]] = invoke {{.*}} @gpuoptLaunch(ptr {{[^,]*}}second, {{.*}}, ptr [[SECOND]], ptr @cudaLaunchKernel)
// CHECK: ret i32 [[STATUS]]
int unwinding() {
  struct Guard {
    ~Guard() { cleanUp(); }
  } Scope;
  return cudaLaunchKernel(reinterpret_cast<const void *>(second), 1, 1, nullptr,
                          0, nullptr);
}

// CHECK-LABEL: define {{.*}} @leftAlone(
// CHECK-NEXT: call {{.*}} @cudaLaunchKernel(ptr {{[^,]*}}%
// CHECK-NEXT: call {{.*}} @cudaLaunchCooperativeKernel(ptr {{[^,]*}}second
void leftAlone(const void *Kernel) {
  cudaLaunchKernel(Kernel, 1, 1, nullptr, 0, nullptr);
  cudaLaunchCooperativeKernel(reinterpret_cast<const void *>(second), 1, 1,
                              nullptr, 0, nullptr);
}
}

// CHECK: define internal {{.*}} @gpuoptLaunch(
