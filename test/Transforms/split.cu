// RUN: %variants=plain.split
// RUN: FileCheck %s < %t.remarks
// RUN: FileCheck %s --check-prefix=IR < %t.ll
// RUN: %exec 'k=u32[1024]' \
// RUN:   'where<<<2,256>>>(k)' 'where<<<(2,2),(64,4)>>>(k)' 'where<<<(1,3),(16,8)>>>(k)' \
// RUN:   'where<<<3,(48,3)>>>(k)' \
// RUN:   | FileCheck %s --check-prefix=RUN-AS --match-full-lines

// Threads see their original indices and extents.
// IR-LABEL: define {{.*}} @_Z5where{{[0-9]+}}__gpuopt_plain_split_
// IR-SAME:  i32 [[HALVINGS:%[0-9]+]]) {{.*}}{
// IR-DAG:   and i32 [[HALVINGS]], 255
// IR-DAG:   lshr i32 [[HALVINGS]], 8
//
// RUN-AS-COUNT-4: variants: plain.split
// CHECK: split.cu:[[#@LINE+1]]:{{.*}} added the variant 'plain.split'
KERNEL where(unsigned *Out) {
  unsigned Hash = 0;
  for (unsigned Part :
       (unsigned[]){threadIdx.x, threadIdx.y, blockIdx.x, blockIdx.y,
                    blockDim.x, blockDim.y, gridDim.x, gridDim.y})
    Hash = Hash * 1031 + Part;
  Out[THREAD_Y * gridDim.x * blockDim.x + THREAD_X] = Hash;
}

// CHECK: no variant 'plain.split': the kernel uses shared memory
KERNEL shared(float *A, int K) {
  __shared__ float Tile[64][2];
  Tile[threadIdx.x][K] = 1;
  A[THREAD_X] = Tile[threadIdx.x][0];
}

// CHECK: no variant 'plain.split': the kernel contains a warp shuffle or vote
KERNEL shuffle(float *A) {
  A[THREAD_X] = __nvvm_shfl_sync_bfly_f32(~0u, A[THREAD_X], 1, 31);
}

// Each thread keeps its own local memory.
// RUN: %exec 'k=u32[1024]:range(0,7)' 'stacked<<<2,128>>>(k)' | FileCheck %s --check-prefix=STACKED
// STACKED: variants: plain.split
// CHECK: split.cu:[[#@LINE+1]]:{{.*}} added the variant 'plain.split'
KERNEL stacked(unsigned *K) {
  unsigned Counts[64] = {};
  for (int J = 0; J < 4; J++)
    Counts[K[THREAD_X * 4 + J]]++;
  K[THREAD_X * 4] = Counts[K[THREAD_X * 4]];
}
