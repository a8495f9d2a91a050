// RUN: %simplified | %opt -passes=gpuopt-forward,gpuopt-copies -S | FileCheck %s
// RUN: %both
// RUN: %exec 'a=u32[2048] b=u32[2048]' 'staged<<<1,3>>>(b, a)' 'staged<<<1,1>>>(a+4, a)' \
// RUN:   'overlapping<<<1,1>>>(a+1, a)' 'overlapping<<<1,1>>>(a, a+1)' 'large<<<1,2>>>(b, a)' \
// RUN:   'filled<<<1,2>>>(b, 171)' 'byValue<<<3,1>>>({1,2,3,4,5,6,7,8}, b)' \
// RUN:   'changedCopy<<<3,1>>>({1,2,3,4,5,6,7,8}, b)' | FileCheck %s --check-prefix=RUN-AS

// RUN-AS-COUNT-8: results: same

struct alignas(16) Quad {
  unsigned X, Y, Z, W;
};

// CHECK-LABEL: @staged(
// CHECK-NOT:     alloca
// CHECK-COUNT-3: load <4 x i32>
// CHECK-NOT:     call void @llvm.mem
KERNEL staged(Quad *Out, const Quad *In) {
  Quad Held[4];
  for (int J = 0; J < 4; J++)
    Held[J] = In[threadIdx.x + J * blockDim.x];
  for (int J = 0; J < 4; J++)
    Out[threadIdx.x + J * blockDim.x] = Held[J];
}

// CHECK-LABEL: @overlapping(
// CHECK-COUNT-3: load i32
// CHECK-COUNT-3: store i32
KERNEL overlapping(int *Out, const int *In) {
#pragma nounroll
  for (int J = 0; J < 40; J += 4)
    __builtin_memmove(Out + J, In + J, 12);
}

struct Record {
  unsigned Words[101];
};

// CHECK-LABEL: @large(
// CHECK:     load i32
// CHECK:     icmp eq i64 %{{.*}}, 101
// CHECK-NOT:     call void @llvm.mem
KERNEL large(Record *Out, const Record *In) {
  Out[threadIdx.x] = In[threadIdx.x];
}

// CHECK-LABEL: @filled(
// CHECK-COUNT-9: store <4 x i32>
// CHECK:         store i32
// CHECK:         store i16
// CHECK:         store i8
KERNEL filled(Quad *Out, int Byte) {
  __builtin_memset(Out + 10 * threadIdx.x, Byte, 151);
}

// CHECK-LABEL: @unknownLength(
// CHECK: @llvm.memcpy
KERNEL unknownLength(Quad *Out, const Quad *In, int N) {
  __builtin_memcpy(Out, In, N);
}

// Its loads cannot all come first, and a loop might run the wrong way.
// CHECK-LABEL: @largeMove(
// CHECK: @llvm.memmove
KERNEL largeMove(Quad *Out, const Quad *In) { __builtin_memmove(Out, In, 800); }

struct Table {
  int Sizes[8];
};

static __device__ int lookUp(Table T) { return T.Sizes[blockIdx.x]; }

// CHECK-LABEL: @byValue(
// CHECK-NOT: alloca
// CHECK:     getelementptr {{.*}} ptr %T,
KERNEL byValue(Table T, int *Out) { Out[blockIdx.x] = lookUp(T); }

static __device__ int changeAndLookUp(Table T) {
  T.Sizes[threadIdx.x + 1] = -1;
  return T.Sizes[blockIdx.x];
}

// CHECK-LABEL: @changedCopy(
// CHECK: alloca
KERNEL changedCopy(Table T, int *Out) {
  Out[blockIdx.x] = changeAndLookUp(T) + T.Sizes[1];
}
