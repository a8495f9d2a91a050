; What other front ends may write: synchronisation that is not marked
; convergent, and cycles that are not loops.
;
; RUN: %opt -passes=gpuopt-unroll -gpuopt-force-unroll=4 -pass-remarks-missed=gpuopt -S %s 2> %t | FileCheck %s --check-prefix=IR --implicit-check-not=gpuopt.loop
; RUN: FileCheck %s < %t

target triple = "nvptx64-nvidia-cuda"

; IR: @hiddenBarrier(
; CHECK: not unrolled: the loop contains inline assembly
define ptx_kernel void @hiddenBarrier(ptr %y, ptr %x, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %count = call i32 asm "bar.red.popc.u32 $0, 0, 1;", "=r"() nounwind willreturn memory(none)
  %v = load i32, ptr %x
  %sum = add i32 %v, %count
  store i32 %sum, ptr %y
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; IR: @dependentLaunch(
; CHECK: not unrolled: the loop contains a fence
define ptx_kernel void @dependentLaunch(ptr %y, ptr %x, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.nvvm.griddepcontrol.wait()
  %v = load i32, ptr %x
  store i32 %v, ptr %y
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; IR: @irreducible(
; CHECK: not unrolled: the loop has irreducible control flow
define ptx_kernel void @irreducible(ptr %y, ptr %x, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %v = load i32, ptr %x
  %odd = trunc i32 %v to i1
  br i1 %odd, label %left, label %right
left:
  store i32 %v, ptr %y
  br label %right
right:
  %again = load i1, ptr %y
  br i1 %again, label %left, label %latch
latch:
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
