; The marks of the loops that were entered are printed once each, in order.
;
; RUN: gpuopt-exec %s %s 'k<<<1,1>>>(0) k<<<1,1>>>(1) k<<<1,1>>>(2) k<<<1,2>>>(1)' \
; RUN:   | grep ran: | FileCheck %s --match-full-lines
; CHECK:      ran: nothing
; CHECK-NEXT: ran: batch fast
; CHECK-NEXT: ran: fallback
; CHECK-NEXT: ran: batch fallback fast

define ptx_kernel void @k(i32 %first) {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %path = add i32 %first, %thread
  switch i32 %path, label %exit [
    i32 1, label %fast
    i32 2, label %fallback
  ]
fast:
  br i1 false, label %fast, label %exit, !llvm.loop !0
fallback:
  br i1 false, label %fallback, label %exit, !llvm.loop !1
exit:
  ret void
}

!0 = distinct !{!0, !{!"gpuopt.loop.fast"}, !{!"llvm.loop.mustprogress"}, !{!"gpuopt.loop.batch"}}
!1 = distinct !{!1, !{!"gpuopt.loop.fallback"}}
