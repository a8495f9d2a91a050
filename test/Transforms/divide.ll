; Where the reciprocal goes, and which divisions are kept.
;
; RUN: %opt -passes=gpuopt-divide -pass-remarks-missed=gpuopt -S %s 2> %t | FileCheck %s
; RUN: FileCheck %s --check-prefix=WHY < %t

target triple = "nvptx64-nvidia-cuda"

; One reciprocal serves the nest, conditional divisions included. Its divisor
; may be zero or poison while the inner loop is skipped.
; CHECK-LABEL: @nest(
; CHECK:      freeze i32 %d
; CHECK-NOT:  {{[us]div|[us]rem|br i1}}
; CHECK:      %reciprocal =
; CHECK:      loop:
; CHECK-NOT:  {{rcp|[us]div|[us]rem}}
; CHECK:      ret void
define ptx_kernel void @nest(ptr %p, i32 %d, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %skip = load i1, ptr %p
  br i1 %skip, label %latch, label %inner
inner:
  %j = phi i32 [ %i, %loop ], [ %j.next, %inner ]
  %q = udiv i32 %j, %d
  store i32 %q, ptr %p
  %j.next = add i32 %j, 1
  %again = icmp ult i32 %j.next, %n
  br i1 %again, label %inner, label %after
after:
  %r = urem i32 %i, %d
  store i32 %r, ptr %p
  br label %latch
latch:
  %next = add nuw nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; A remainder has the sign of its dividend, and a counter has none.
; CHECK-LABEL: @counter(
; CHECK:      loop:
; CHECK-NOT:  @llvm.abs
; CHECK:      [[R:%.*]] = call i32 @llvm.umin.i32(
; CHECK:      store i32 [[R]]
define ptx_kernel void @counter(ptr %p, i32 %d, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %r = srem i32 %i, %d
  store i32 %r, ptr %p
  %next = add nuw nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @conditional(
; CHECK-NOT:  rcp
; CHECK:      sdiv i32 %i, %d
; WHY: the division may be too rare to repay a reciprocal
define ptx_kernel void @conditional(ptr %p, i32 %d, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %rare = load i1, ptr %p
  br i1 %rare, label %divide, label %latch
divide:
  %q = sdiv i32 %i, %d
  store i32 %q, ptr %p
  br label %latch
latch:
  %next = add nuw nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @loaded(
; CHECK-NOT:  rcp
; CHECK:      urem i64 %x, %d
; WHY: it is unclear whether a 64-bit dividend fits in 32 bits
define ptx_kernel void @loaded(ptr %p, i64 %d, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %x = load i64, ptr %p
  %r = urem i64 %x, %d
  store i64 %r, ptr %p
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @others(
; CHECK-NOT:  rcp
; CHECK:      %constant = sdiv i32 %i, 7
; CHECK-NEXT: %varying = udiv i32 %constant, %i
; CHECK:      %short = udiv i16
define ptx_kernel void @others(ptr %p, i16 %e, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %constant = sdiv i32 %i, 7
  %varying = udiv i32 %constant, %i
  %low = trunc i32 %varying to i16
  %short = udiv i16 %low, %e
  store i16 %short, ptr %p
  %next = add nuw nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
