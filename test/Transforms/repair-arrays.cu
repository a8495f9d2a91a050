// RUN: %simplified | %opt -passes=gpuopt-tables,gpuopt-arrays -S -pass-remarks-missed=gpuopt \
// RUN:   -o %t.repaired.ll 2> %t.missed
// RUN: FileCheck %s < %t.repaired.ll
// RUN: FileCheck %s --check-prefix=MISSED < %t.missed
// RUN: %simplified > %t.plain.ll
// RUN: gpuopt-exec %t.plain.ll %t.repaired.ll 'a=f32[512] b=f32[512] k=i32[64]:range(0,3)' \
// RUN:   'sums<<<1,2>>>(b, a, 5)' 'scattered<<<1,2>>>(b, k, 9)' 'table<<<1,8>>>(k)' \
// RUN:   'twoTables<<<1,8>>>(k)' 'changingTable<<<1,8>>>(k)' 'carried<<<1,2>>>(b, a, 3)' \
// RUN:   'h=f16[512] g=f16[512]' 'halves<<<1,2>>>(h, g)' | FileCheck %s --check-prefix=RUN-AS
// RUN: %device -O3 -S -emit-llvm %s -o /dev/null -fpass-plugin=%plugin -Werror=pass-failed

// RUN-AS-COUNT-7: results: same

#define SUMS(NAME, SIZE, PRAGMA)                                               \
  KERNEL NAME(float *Out, const float *In, int N) {                            \
    float Sums[SIZE] = {};                                                     \
    for (int K = 0; K < N; K++)                                                \
      PRAGMA for (int J = 0; J < SIZE; J++) Sums[J] +=                         \
          In[threadIdx.x] * In[K * SIZE + J];                                  \
    for (int J = 0; J < SIZE; J++)                                             \
      Out[J * blockDim.x + threadIdx.x] = Sums[J];                             \
  }

// CHECK: @gpuopt_table = internal unnamed_addr addrspace(1) constant [32 x i8]

// CHECK-LABEL: @sums(
// CHECK-NOT:      alloca
// CHECK-COUNT-64: call float @llvm.fma.f32
SUMS(sums, 64, )

// CHECK-LABEL: @tooLarge(
// CHECK: alloca
// MISSED: array left on the stack: it would not fit the registers
SUMS(tooLarge, 200, )

// CHECK-LABEL: @pragma(
// CHECK: alloca
// MISSED: array left on the stack: a pragma or an earlier pass has settled
SUMS(pragma, 64, _Pragma("nounroll"))

// CHECK-LABEL: @scattered(
// CHECK: alloca
// MISSED: array left on the stack: an index is known only at run time
KERNEL scattered(float *Out, const int *Keys, int N) {
  float Counts[4] = {};
  for (int K = 0; K < N; K++)
    Counts[Keys[K]]++;
  Out[threadIdx.x] = Counts[threadIdx.x];
}

static __device__ void fill(int *Table, int First) {
  for (int J = 0; J < 8; J++)
    Table[J] = First + J * J;
}

// CHECK-LABEL: @table(
// CHECK-NOT: alloca
// CHECK:     @gpuopt_table
KERNEL table(int *Out) {
  int Squares[8];
  fill(Squares, 0);
  Out[threadIdx.x] = Squares[Out[threadIdx.x]];
}

// CHECK-LABEL: @twoTables(
// CHECK-NOT: alloca
// CHECK:     select {{.*}} @gpuopt_table
KERNEL twoTables(int *Out) {
  int Even[8], Odd[8];
  fill(Even, 0);
  fill(Odd, -1);
  Out[threadIdx.x] = (threadIdx.x % 2 ? Odd : Even)[Out[threadIdx.x]];
}

// CHECK-LABEL: @changingTable(
// CHECK: alloca
KERNEL changingTable(int *Out) {
  int Squares[8];
  fill(Squares, 0);
  if (threadIdx.x % 2)
    Squares[2] = 7;
  Out[threadIdx.x] = Squares[Out[threadIdx.x]];
}

// The second loop has only a greatest trip count.
// CHECK-LABEL: @onlyBounded(
// CHECK-NOT: alloca
// CHECK: ret void
KERNEL onlyBounded(int *Out, const int *In, int N) {
  int Cells[40] = {};
  for (int J = 0; J < 40 && In[J] != N; J++)
    Cells[J] = In[threadIdx.x + J];
  for (int J = 0; J < (N & 31); J++) {
    Out[threadIdx.x] += Cells[J];
    __syncthreads();
  }
}

// Unrolling brings each product next to a sum, and the two stay apart.
KERNEL carried(float *Out, const float *In, int N) {
  float Sums[80] = {};
  for (int K = 0; K < N; K++) {
    float Product = In[K];
    for (int J = 0; J < 80; J++) {
      Sums[J] += Product;
      Product = In[threadIdx.x + J] * In[K + J + 1];
    }
  }
  for (int J = 0; J < 80; J++)
    Out[threadIdx.x * 80 + J] = Sums[J];
}

// So do products that went through the array.
KERNEL halves(_Float16 *Out, const _Float16 *In) {
  _Float16 Products[150];
  for (int J = 0; J < 150; J++)
    Products[J] = In[threadIdx.x + J] * In[J + 2];
  for (int J = 0; J < 150; J++)
    Out[threadIdx.x * 150 + J] += Products[J];
}
