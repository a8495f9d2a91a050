; RUN: %opt -passes=gpuopt-math -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: gpuopt-exec %s %t.ll 'a=f64[2]' 'repeated<<<1,1>>>(a, 0.5)' 'repeated<<<1,1>>>(a, -3)' \
; RUN:   'otherTest<<<1,1>>>(a, 0.5)' 'reloaded<<<1,1>>>(a, 0.5)' \
; RUN:   'irreducible<<<1,1>>>(a, -3)' | FileCheck %s --check-prefix=RUN-AS

; RUN-AS-COUNT-5: results: same

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @repeated(
; CHECK:     fdiv
; CHECK-NOT: fdiv
; CHECK:     ret void
define ptx_kernel void @repeated(ptr %out, double %x) {
entry:
  %positive = fcmp ogt double %x, 0.0
  br i1 %positive, label %slow, label %join
slow:
  %q = fdiv double 3.0, %x
  br label %join
join:
  %first = phi double [ %q, %slow ], [ %x, %entry ]
  store double %first, ptr %out
  %again = fcmp ogt double %x, 0.0
  br i1 %again, label %slow2, label %join2
slow2:
  %q2 = fdiv double 3.0, %x
  br label %join2
join2:
  %second = phi double [ %q2, %slow2 ], [ %x, %join ]
  %next = getelementptr double, ptr %out, i64 1
  store double %second, ptr %next
  ret void
}

; CHECK-LABEL: @otherTest(
; CHECK-COUNT-2: fdiv
define ptx_kernel void @otherTest(ptr %out, double %x) {
entry:
  %positive = fcmp ogt double %x, 0.0
  br i1 %positive, label %slow, label %join
slow:
  %q = fdiv double 3.0, %x
  br label %join
join:
  %first = phi double [ %q, %slow ], [ %x, %entry ]
  store double %first, ptr %out
  %negative = fcmp olt double %x, 0.0
  br i1 %negative, label %slow2, label %join2
slow2:
  %q2 = fdiv double 3.0, %x
  br label %join2
join2:
  %second = phi double [ %q2, %slow2 ], [ %x, %join ]
  %next = getelementptr double, ptr %out, i64 1
  store double %second, ptr %next
  ret void
}

; CHECK-LABEL: @reloaded(
; CHECK-COUNT-2: load double
define ptx_kernel void @reloaded(ptr %out, double %x) {
entry:
  %positive = fcmp ogt double %x, 0.0
  br i1 %positive, label %slow, label %join
slow:
  %old = load double, ptr %out
  br label %join
join:
  %first = phi double [ %old, %slow ], [ %x, %entry ]
  %sum = fadd double %first, 1.0
  store double %sum, ptr %out
  br i1 %positive, label %slow2, label %join2
slow2:
  %new = load double, ptr %out
  br label %join2
join2:
  %second = phi double [ %new, %slow2 ], [ %x, %join ]
  %next = getelementptr double, ptr %out, i64 1
  store double %second, ptr %next
  ret void
}

; The second time round, %second is 3 whatever %positive says.
; CHECK-LABEL: @irreducible(
define ptx_kernel void @irreducible(ptr %out, double %x) {
entry:
  %positive = fcmp ogt double %x, 0.0
  br i1 %positive, label %slow, label %join
slow:
  br label %join
join:
  %first = phi double [ 3.0, %slow ], [ %x, %entry ]
  store double %first, ptr %out
  br i1 %positive, label %again, label %join2
again:
  br label %join2
join2:
  %second = phi double [ 3.0, %again ], [ %x, %join ]
  %negative = fcmp olt double %second, 0.0
  br i1 %negative, label %again, label %exit
exit:
  store double %second, ptr %out
  ret void
}

; CHECK-LABEL: @halves(
; CHECK: store volatile i32 1073217536
; CHECK: store volatile i32 1,
; CHECK: store volatile double 0x4000000000000003
; CHECK: @llvm.nvvm.d2i.hi(double %x)
define ptx_kernel void @halves(ptr %out, double %x) {
  %high = call i32 @llvm.nvvm.d2i.hi(double 1.5)
  store volatile i32 %high, ptr %out
  %low = call i32 @llvm.nvvm.d2i.lo(double 0x3FF0000000000001)
  store volatile i32 %low, ptr %out
  %whole = call double @llvm.nvvm.lohi.i2d(i32 3, i32 1073741824)
  store volatile double %whole, ptr %out
  %unknown = call i32 @llvm.nvvm.d2i.hi(double %x)
  store volatile i32 %unknown, ptr %out
  ret void
}
