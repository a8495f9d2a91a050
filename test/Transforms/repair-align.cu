// RUN: %device -O3 -S -emit-llvm %s -o %t.plain.ll
// RUN: %opt -passes=gpuopt-copies -S %t.plain.ll -o %t.ll
// RUN: FileCheck %s < %t.ll
// RUN: %exec 'k=u8[64]:range(0,12) o=i32[4]' 'aligned<<<1,4>>>(o, k)' 'odd<<<1,4>>>(o, k)' \
// RUN:   | FileCheck %s --check-prefix=RUN-AS

// RUN-AS-COUNT-2: results: same
template <int Bins> __device__ int commonest(const unsigned char *Keys) {
  char Counts[Bins] = {};
  for (int J = 0; J < 16; J++)
    Counts[Keys[threadIdx.x * 16 + J]]++;
  int Most = 0;
  for (char Count : Counts)
    Most = Count > Most ? Count : Most;
  return Most;
}

// CHECK-LABEL: @aligned(
// CHECK: alloca [16 x i8], align 16
KERNEL aligned(int *Out, const unsigned char *Keys) {
  Out[threadIdx.x] = commonest<16>(Keys);
}

// Padding would make the stack larger.
// CHECK-LABEL: @odd(
// CHECK: alloca [13 x i8], align 1{{$}}
KERNEL odd(int *Out, const unsigned char *Keys) {
  Out[threadIdx.x] = commonest<13>(Keys);
}
