// What clang cannot do goes to nvcc, with one line that says why.
//
// RUN: %fresh
// RUN: gpuopt nvcc -arch=sm_90 -c %s -DMANAGED 2>&1 | FileCheck %s --check-prefix=MANAGED --implicit-check-not='{{.}}'
// RUN: llvm-nm fallback.o | grep __cudaRegisterManagedVar && rm fallback.o
// MANAGED: {{^}}gpuopt: {{.*}}fallback.cu went to nvcc: {{.*}}__managed__ is not supported by clang
#ifdef MANAGED
__managed__ int Counter;
#endif

// RUN: not %launch -c %s -DMANAGED 2>&1 | FileCheck %s --check-prefix=STRICT
// RUN: ls | count 0
// STRICT: gpuopt: error: {{.*}}fallback.cu would go to nvcc, and GPUOPT_STRICT is set: {{.*}}__managed__
//
// RUN: gpuopt nvcc -ptx %s --keep-device-functions 2>&1 | FileCheck %s --check-prefix=FLAG
// RUN: grep 'NVIDIA NVVM' fallback.ptx && rm fallback.ptx
// FLAG: went to nvcc: clang has nothing like '--keep-device-functions'
//
// The user's own mistakes read exactly as without the launcher.
// RUN: sh -c 'nvcc -c %s -DWRONG; echo $?; nvcc -c %s --no-such-flag; echo $?' > theirs 2>&1
// RUN: sh -c 'gpuopt nvcc -c %s -DWRONG; echo $?; gpuopt nvcc -c %s --no-such-flag; echo $?' > ours 2>&1
// RUN: grep undeclared ours && diff ours theirs && rm ours theirs
#ifdef WRONG
int Value = undeclared;
#endif

// Clang would compile these, to another meaning or another symbol.
// RUN: not env GPUOPT_VERBOSE=1 %launch -c %s -DSILENT --extended-lambda 2>&1 | FileCheck %s --check-prefix=SILENT
// SILENT: error: void run<{{.*}} has another name in device code
// SILENT: error: Read is a device constant that host code reads
// SILENT-NOT: Unread
// SILENT: error: {{.*}}twice<int>(int) has another symbol with GCC
#ifdef SILENT
#include <type_traits>
__constant__ const int Read[] = {1, 2}, Unread[] = {3, 4};
template <typename F> __global__ void run(F Body) { Body(); }

int launch(int *P) {
#ifndef __CUDA_ARCH__
  [&] { ++P; }();
#endif
  run<<<1, 1>>>([=] __device__() { *P = Unread[*P]; });
  cudaMemcpyFromSymbol(P, Unread, sizeof(int));
  return Read[*P];
}

template <typename T>
typename std::enable_if<std::is_integral<T>::value, T>::type twice(T X) {
  return X + X;
}
template int twice(int);
#endif

// RUN: env GPUOPT_CLANG=absent gpuopt nvcc -ptx %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=CLANG
// CLANG: went to nvcc: there is no absent; set GPUOPT_CLANG
//
// RUN: not gpuopt no-such-compiler 2>&1 | FileCheck %s --check-prefix=COMPILER
// COMPILER: gpuopt: error: cannot find no-such-compiler
//
// An interrupt leaves neither an output nor a temporary file.
// RUN: mkdir temporary
// RUN: env TMPDIR=%t/temporary GPUOPT_CLANG=%S/Inputs/interrupting-clang sh -c 'gpuopt nvcc -c %s; echo $?' \
// RUN:   | FileCheck %s --check-prefix=KILLED
// RUN: rmdir temporary && ls | count 0
// KILLED: 143
