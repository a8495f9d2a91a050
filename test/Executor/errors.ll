; What the executor cannot run is reported, and only when it is reached.
;
; RUN: not gpuopt-exec %s %s 'a=f32[4]' \
; RUN:   'k<<<1,1>>>(0) k<<<1,1>>>(1) k<<<1,1>>>(2) k<<<1,1>>>(3)' \
; RUN:   'k<<<1,1>>>() k<<<1,1>>>(a) k<<<1,1>>>({1,2}) k<<<1,1025>>>(0) j<<<1,1>>>()' \
; RUN:   | FileCheck %s
; CHECK: results: same
; CHECK: reaches an unsupported call, at 'call void @abort()' in k
; CHECK: reaches an unsupported call, at '{{.*}}clock
; CHECK: reaches an unsupported call, at '{{.*}}brkpt
; CHECK: k takes 1 arguments
; CHECK: argument 1: an address does not convert to i32
; CHECK: argument 1: it has 1 fields
; CHECK: the launch has too many threads
; CHECK: there is no kernel j

; RUN: not gpuopt-exec %s %s 'a=f33[4] k<<<1,1>>>(0)' 2>&1 | FileCheck %s --check-prefix=TYPE
; TYPE: error: expected an element type before '[4]
; RUN: not gpuopt-exec %s %s 'k<<<1,1>>>(b)' 2>&1 | FileCheck %s --check-prefix=BUFFER
; BUFFER: error: expected a declared buffer, not 'b'
; RUN: not gpuopt-exec %s %s 'a=f32[4]' 2>&1 | FileCheck %s --check-prefix=LAUNCH
; LAUNCH: error: expected a launch

declare void @abort()

define ptx_kernel void @k(i32 %case) {
  switch i32 %case, label %exit [
    i32 1, label %external
    i32 2, label %intrinsic
    i32 3, label %assembly
  ]
external:
  call void @abort()
  ret void
intrinsic:
  %time = call i32 @llvm.nvvm.read.ptx.sreg.clock()
  ret void
assembly:
  call void asm sideeffect "brkpt;", ""()
  ret void
exit:
  ret void
}
