// Flags mean what they mean to nvcc, however they are spelt.
//
// RUN: %fresh
// RUN: echo '--define-macro FROM_FILE=3 "-DTEXT=\"a b\""' > flags
// RUN: env NVCC_PREPEND_FLAGS=-DFIRST=1 NVCC_APPEND_FLAGS='--gpu-architecture sm_80' \
// RUN:   %launch -c %s -DSPELLINGS -D A=1,B=2 --options-file=flags '-DRAW=$(a);b' -DGONE -UGONE \
// RUN:   --std c++20 -Xcompiler -Wall,-fPIC -odir .
// RUN: test -f flags.o
#ifdef SPELLINGS
#define QUOTE(X) #X
#define TEXT_OF(X) QUOTE(X)
static_assert(FIRST + A + B + FROM_FILE == 7 && sizeof(TEXT) == sizeof("a b"));
static_assert(sizeof(TEXT_OF(RAW)) == sizeof("$(a);b"));
static_assert(__cplusplus == 202002L);
#if defined(GONE) || !defined(__NVCC__) || !defined(__GPUOPT__) ||             \
    __CUDA_ARCH_LIST__ != 800 ||                                               \
    (defined(__CUDA_ARCH__) && __CUDA_ARCH__ != 800)
#error wrong macros
#endif
#endif

// Device code is optimised without -O, and the host chooses among variants.
// RUN: env GPUOPT_FLAGS=-Rpass=gpuopt %launch -arch=sm_90 -c %S/Inputs/column.cu -MD -MP 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARKS
// RUN: llvm-nm column.o | FileCheck %s --check-prefix=RUNTIME
// RUN: FileCheck %s --check-prefix=DEPENDS --implicit-check-not=/cuda.h < column.d
// REMARKS: column.cu:{{.*}} remark: added the variant
// RUNTIME: gpuopt
// DEPENDS: column.o:
// DEPENDS: Inputs/column.h:
//
// RUN: env GPUOPT_PLUGIN=off GPUOPT_FLAGS=-gpuopt-long-loops %launch -c %S/Inputs/column.cu
// RUN: llvm-nm column.o | not grep gpuopt
//
// As CMake writes it.
// RUN: cp %s kernel.cpp
// RUN: env GPUOPT_VERBOSE=1 %launch -forward-unknown-to-host-compiler -fPIC -MD -MT target -MF rule -x cu \
// RUN:   '--generate-code=arch=compute_75,code=[compute_75]' -gencode arch=compute_90a,code=sm_90a \
// RUN:   --default-stream per-thread -c kernel.cpp -o kernel.o 2>&1 \
// RUN:   | FileCheck %s --check-prefix=IMAGES --implicit-check-not=warning:
// RUN: grep '^target: kernel.cpp' rule
// RUN: llvm-nm kernel.o | grep cudaLaunchKernel_ptsz
// IMAGES: fatbinary {{.*}}kind=ptx,sm=75,{{.*}}kind=elf,sm=90a,
//
// RUN: %launch -ptx -arch=sm_100f -lineinfo %s
// RUN: FileCheck %s --check-prefix=PTX < flags.ptx
// PTX: .target sm_100f
// PTX: .loc
//
// RUN: %launch -cubin -arch=sm_90 -maxrregcount 24 -Xptxas=-v %S/Inputs/column.cu 2>&1 \
// RUN:   | FileCheck %s --check-prefix=CAP
// RUN: test -s column.cubin
// CAP: Used {{(.|1.|2[0-4])}} registers
//
// RUN: %launch -G -ptx %s -o - | FileCheck %s --check-prefix=DEBUG
// DEBUG: .target {{.*}}debug
//
// RUN: gpuopt nvcc --version > ours && nvcc --version | diff - ours

__global__ void set(int *P) { *P = 1; }
void launch(int *P) { set<<<1, 1>>>(P); }
