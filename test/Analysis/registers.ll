; RUN: %opt -passes='print<gpuopt-registers>' -disable-output %s 2>&1 | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; Eight fixed registers, then the counter, the sum and an address or a double.
; Parameters are in the constant bank, and a constant offset folds.
; CHECK:      Registers of 'sum': 15
; CHECK-NEXT:   loop %loop: 13
define ptx_kernel void @sum(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi double [ 0.0, %entry ], [ %t, %loop ]
  %row = getelementptr double, ptr %p, i32 %i
  %cell = getelementptr i8, ptr %row, i64 8
  %x = load double, ptr %cell
  %t = fadd double %s, %x
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  %v = load <4 x float>, ptr %p
  store double %t, ptr %p
  store i32 %next, ptr %p
  store <4 x float> %v, ptr %p
  ret void
}
