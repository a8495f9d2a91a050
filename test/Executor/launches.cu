// Buffers, arguments and indices reach the kernel as described.
//
// RUN: %device -O1 -S -emit-llvm %s -o %t.ll
// RUN: gpuopt-exec %t.ll %t.ll \
// RUN:   'a=i32[12]:0 indices<<<(1,2),(3,1,2)>>>(a) print(a)' \
// RUN:   'a=i32[4]:iota(10,-2) b=u8[5]@3:{1,2} c=f16[2]:{1.5,-2}' \
// RUN:   'r=i32[8]:range(5,6) distance<<<1,1>>>(a, a+2, b+1b) print(a,b,c,r)' \
// RUN:   'distance<<<1,1>>>(a, a-0, null) print(a)' \
// RUN:   'd=f64[3]:0 byValue<<<1,1>>>({-3, d+1, 0.25, 0.5}, 2) print(d)' \
// RUN:   't=ptr[2]:{a+3, a} indirect<<<1,1>>>(t) print(a)' \
// RUN:   'variables<<<1,2>>>(a, 1) print(a,Total)' \
// RUN:   'say<<<1,2>>>(1.5)' \
// RUN:   | FileCheck %s --match-full-lines

// CHECK:      launch: indices<<<(1,2,1),(3,1,2)>>>(a)
// CHECK-NEXT: ran: nothing
// CHECK-NEXT: results: same
// CHECK-NEXT: a: 0 1 2 10 11 12 100 101 102 110 111 112
KERNEL indices(int *A) {
  A[(blockIdx.y * blockDim.z + threadIdx.z) * blockDim.x + threadIdx.x] =
      100 * blockIdx.y + 10 * threadIdx.z + threadIdx.x;
}

// CHECK:      a: 2 4 6 4
// CHECK-NEXT: b: 1 2 1 2 1
// CHECK-NEXT: c: 1.5 -2
// CHECK-NEXT: r:{{( [56])+}}
// Each launch starts from the declared contents.
// CHECK:      a: 0 0 6 4
KERNEL distance(int *A, int *Other, char *Skewed) {
  A[0] = Other - A;
  A[1] = reinterpret_cast<size_t>(Skewed) % 256;
}

struct Arguments {
  char Count;
  double *Out;
  float Parts[2];
};

// CHECK: d: 0 -6 0.75
KERNEL byValue(Arguments S, double Scale) {
  S.Out[0] = S.Count * Scale;
  S.Out[1] = S.Parts[threadIdx.x] + S.Parts[1];
}

// CHECK: a: 10 8 6 11
KERNEL indirect(int **Table) { *Table[0] = *Table[1] + 1; }

__constant__ int Weights[] = {3, 5, 7};
__device__ int Total = 100;
__device__ int *ToTotal = &Total;

// CHECK:      a: 25 49 6 4
// CHECK-NEXT: Total: 102
KERNEL variables(int *A, int First) {
  int Squares[3];
  for (int I = 0; I < 3; ++I)
    Squares[I] = Weights[I] * Weights[I];
  A[threadIdx.x] = Squares[First + threadIdx.x];
  __nvvm_atom_add_gen_i(ToTotal, 1);
}

extern "C" __device__ int printf(const char *, ...);

// CHECK:      printf: thread 0: 1.50 100% -5
// CHECK-NEXT: printf: thread 1: 1.50 100% -5
KERNEL say(float X) {
  printf("%s %u: %.2f 100%% %ld\n", "thread", threadIdx.x, X, -5L);
}
