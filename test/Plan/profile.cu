// REQUIRES: cuda
// DEFINE: %{compile} = %device -O3 -S -emit-llvm %s -o %t.ll %remarks
// DEFINE: %{use} = %{compile} -mllvm -gpuopt-profile-use=%t.json 2>&1
// DEFINE: %{edit} = sed -f %t.sed %S/Inputs/profile-v1.json > %t.json

// RUN: %{compile} -mllvm -gpuopt-profile-generate 2>&1 | FileCheck %s --check-prefix=GENERATE
// GENERATE: added the variant 'plain'
// GENERATE: added the variant 'long.proved.u8.r40' with
// GENERATE: added the variant 'long.merge-x2.proved'
// RUN: python3 %S/Inputs/descriptors.py < %t.ll \
// RUN:   | sed -nE 's|.*"source": "([0-9a-f]+).*|s/SOURCE/\1/|p' > %t.sed

// Runs add up, so one lucky launch does not win.
// RUN: %{edit} && %{use} | FileCheck %s --implicit-check-not=warning --implicit-check-not=u8.r40
// CHECK: added the variant 'long.merge-x2.proved'
// RUN: printf '\357\273\277' > %t.json && sed -f %t.sed -e 's/$/\r/' %S/Inputs/profile-v1.json >> %t.json
// RUN: %{use} | FileCheck %s

// RUN: %{use} -mllvm -gpuopt-disable=merge | FileCheck %s --check-prefix=DISABLED
// DISABLED: no variant 'long.merge-x2.proved': -gpuopt-disable turns it off

// RUN: %{edit} -e s/80000/100/ && %{use} | FileCheck %s --check-prefix=ILLEGAL
// ILLEGAL: no variant 'any.merge-y2': a stored address ignores blockIdx.y

// RUN: %{edit} && %{use} -DFACTOR=3 | FileCheck %s --check-prefix=CHANGED --implicit-check-not=merge-x2
// CHANGED: warning: gpuopt: '{{.*}}.json': skipping the entries for 'scale', which has changed since it was measured
// RUN: %{edit} -e s/sm_90/sm_80/ && %{use} | FileCheck %s --check-prefix=ELSEWHERE --implicit-check-not=merge-x2
// ELSEWHERE: warning: {{.*}} 'scale', which was not measured on sm_90

// RUN: %{edit} -e s/60000/-5/ && not %{use} | FileCheck %s --check-prefix=TIME
// TIME: error: gpuopt: '{{.*}}.json': expected a positive time at profile.measurements[0].plans.long.merge-x2.proved.nanoseconds
// RUN: %{edit} -e s/r40/r400/ && not %{use} | FileCheck %s --check-prefix=PLAN
// PLAN: error: {{.*}} expected a valid plan at profile.measurements[0].plans.long.proved.u8.r400
// RUN: %{edit} -e s/256/2048/ && not %{use} | FileCheck %s --check-prefix=BLOCK
// BLOCK: error: {{.*}} expected at most 1024 threads at profile.measurements[0].block
// RUN: %{edit} -e 1s/1/2/ && not %{use} | FileCheck %s --check-prefix=VERSION
// VERSION: error: {{.*}} this release cannot read that version at profile.version
// RUN: %{edit} -e '4s/,$//' && not %{use} | FileCheck %s --check-prefix=SYNTAX
// SYNTAX: error: gpuopt: '{{.*}}.json': [5:5, byte={{[0-9]+}}]: Expected , or }
// RUN: rm %t.json && not %{use} | FileCheck %s --check-prefix=MISSING
// MISSING: error: gpuopt: '{{.*}}.json': No such file or directory

// Sixteen levels pass, and brackets in strings do not count.
// RUN: %{edit} -e '1s/{/{"note": [[[[[[[[[[[[[[["[{\\"[{", "\\\\", "[{"]]]]]]]]]]]]]]],/' && %{use} | FileCheck %s
// RUN: %{edit} -e '1s/{/{"\\\\": [[[[[[[[[[[[[[[{}]]]]]]]]]]]]]]],/' && not %{use} | FileCheck %s --check-prefix=DEEP
// RUN: head -c 200000 /dev/zero | tr '\0' '[' > %t.json && not %{use} | FileCheck %s --check-prefix=DEEP
// DEEP: error: gpuopt: '{{.*}}.json': the profile is nested deeper than the limit of 16 levels
// RUN: truncate -s 67108865 %t.json && not %{use} | FileCheck %s --check-prefix=LARGE
// RUN: cat %t.json | not %{compile} -mllvm -gpuopt-profile-use=/dev/stdin 2>&1 | FileCheck %s --check-prefix=LARGE
// LARGE: error: gpuopt: '{{.*\.json|/dev/stdin}}': the profile is larger than the limit of 64 MiB

#ifndef FACTOR
#define FACTOR 5
#endif

KERNEL scale(float *Y, const float *A, const float *X, int N, int M) {
  int I = THREAD_X;
  if (I < N)
    for (int J = 0; J < M; J++)
      Y[I] += FACTOR * A[J * N + I] * X[J];
}
