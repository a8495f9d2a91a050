// RUN: %variants=plain.proved
// RUN: FileCheck %s < %t.remarks
// RUN: FileCheck %s --check-prefix=IR < %t.ll
// RUN: %exec 'a=f32[64] b=f32[64] k=i32[8]:range(0,7) p=ptr[1]:{a}' \
// RUN:   'sums<<<2,4>>>(b, a, 5, 8)' 'sums<<<2,4>>>(a+40, a, 5, 8)' 'sums<<<2,4>>>(a, a+5, 5, 8)' \
// RUN:   'sums<<<2,4>>>(a+39, a, 5, 8)' 'sums<<<2,4>>>(a, a+4, 5, 8)' 'sums<<<1,1>>>(a, a, 1, 8)' \
// RUN:   'strided<<<1,1>>>(a+21, a+20, 8, -2)' 'strided<<<1,1>>>(a+6, a+20, 8, -2)' \
// RUN:   'gather<<<1,1>>>(b, a, k, 8)' 'gather<<<1,1>>>(a+32, a, k, 8)' \
// RUN:   'indirect<<<1,1>>>(p, a, 8)' 'search<<<1,1>>>(a+9, a, 5, 2, 12)' \
// RUN:   | FileCheck %s --check-prefix=RUN-AS --match-full-lines --implicit-check-not=differ

// The sum stays in a register, with no guard.
// IR-LABEL: define {{.*}} @_Z4sums{{[0-9]+}}__gpuopt_plain_proved_
// IR-NOT:   ptrtoint
// IR:       load float, {{.*}} !invariant.load
// IR-NOT:   store
// IR:       br i1
// IR:       store float
//
// Separate arrays, and two that touch: the idle threads do not count.
// RUN-AS-COUNT-3: variants: plain.proved
// RUN-AS-NOT:     variants:{{.*}}
KERNEL sums(float *Out, float *In, int Rows, int N) {
  if (int I = THREAD_X; I < Rows)
    for (int J = 0; J < N; J++)
      Out[I] += In[I * N + J];
}

// RUN-AS:     launch: strided{{.*}}
// RUN-AS:     variants: plain.proved
// RUN-AS-NOT: variants:{{.*}}
KERNEL strided(float *Out, float *In, int N, int Stride) {
  for (int J = 0; J < N; J++)
    *Out += In[J * Stride];
}

// Only their allocations tell these apart.
// RUN-AS:     launch: gather{{.*}}
// RUN-AS:     variants: plain.proved
// RUN-AS-NOT: variants:{{.*}}
KERNEL gather(float *Out, float *In, int *Index, int N) {
  for (int J = 0; J < N; J++)
    *Out += In[Index[J]];
}

// A loaded pointer may write any argument.
// IR-LABEL: define {{.*}} @_Z8indirect{{[0-9]+}}__gpuopt_plain_proved_
// IR-NOT:   !invariant.load
// IR:       ret void
// RUN-AS:     launch: indirect{{.*}}
// RUN-AS:     variants: plain.proved
// RUN-AS-NOT: variants:{{.*}}
KERNEL indirect(float **Out, float *In, int N) {
  for (int J = 0; J < N; J++)
    (*Out)[J] += *In;
}

// The counter starts past its limit, and the other exit ends the loop.
KERNEL search(float *Out, float *In, int From, int To, float Enough) {
  float Count = From;
  for (int J = From; J != To; J++) {
    *Out += In[J];
    if (++Count > Enough)
      break;
    *Out *= 2;
  }
}

// After the acquire, the host may have written the cell.
// CHECK: no variant 'plain.proved': after an atomic operation, the kernel may read what others have written
KERNEL acquire(int *Flag, const int *Cell, int *Change) {
  int Before = *Cell;
  __atomic_store_n(Flag, 1, __ATOMIC_RELEASE);
  if (__atomic_load_n(Flag + 1, __ATOMIC_ACQUIRE))
    *Change = *Cell - Before;
}

// CHECK: no variant 'plain.proved': after a volatile access, the kernel may read what others have written
KERNEL peek(volatile int *Flag, const int *Cell, int *Change) {
  int Before = *Cell;
  if (*Flag)
    *Change = *Cell - Before;
}

// CHECK: no variant 'plain.proved': after an atomic operation, the kernel may read what others have written
KERNEL acquires(int *Total, const int *Cell, int *Copy) {
  __atomic_fetch_add(Total, 1, __ATOMIC_ACQUIRE);
  *Copy = *Cell;
}

// Nobody learns anything from a result that is not used.
// CHECK: added the variant 'plain.proved'
KERNEL count(int *Total, const int *Cell, int *Copy) {
  __nvvm_atom_add_gen_i(Total, 1);
  *Copy = *Cell;
}

// CHECK: no variants: the kernel may rely on its blocks being resident together
KERNEL spin(volatile int *Flag, float *A) {
  while (!*Flag)
    *A += 1;
}
