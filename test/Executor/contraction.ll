; Multiplies fuse as on the GPU, so gaining or losing an FMA is a difference.
; With x = 1 + 2^-12, x * x - 1 is 2^-11 + 2^-24 fused and 2^-11 rounded.
;
; RUN: split-file %s %t
; DEFINE: %{launch} = 'a=f32[1] k<<<1,1>>>(a, 1.000244140625, 1) print(a)'
; RUN: gpuopt-exec %t/contract.ll %t/fma.ll %{launch} | FileCheck %s --check-prefix=FUSED
; RUN: gpuopt-exec %t/stored.ll %t/rounded.ll %{launch} | FileCheck %s --check-prefix=ROUNDED
; RUN: gpuopt-exec %t/stored.ll %t/apart.ll %{launch} | FileCheck %s --check-prefix=ROUNDED
; RUN: not gpuopt-exec %t/stored.ll %t/contract.ll %{launch} | FileCheck %s --check-prefix=DIFFER
; RUN: gpuopt-exec -no-contraction %t/stored.ll %t/contract.ll %{launch} | FileCheck %s --check-prefix=ROUNDED
; RUN: gpuopt-exec -tolerance=1e-7 %t/stored.ll %t/contract.ll %{launch} | FileCheck %s --check-prefix=FUSED
; RUN: not gpuopt-exec -tolerance=1e-8 %t/stored.ll %t/contract.ll %{launch} | FileCheck %s --check-prefix=DIFFER
; FUSED: a: 0.000488340855
; ROUNDED: a: 0.00048828125
; DIFFER: results: differ: a[0] is 0.000488340855 but should be 0.00048828125

; Of two products the one with fewer uses fuses, or else the first.
; RUN: gpuopt-exec %t/choice.ll %t/choice.ll \
; RUN:   'a=f32[3] k<<<1,1>>>(a, 1.000244140625, -1.000244140625) print(a)' \
; RUN:   | FileCheck %s --check-prefix=CHOICE
; CHOICE: a: 5.96046448e-08 -5.96046448e-08 1.00048828

;--- contract.ll
define ptx_kernel void @k(ptr %a, float %x, float %y) {
  %product = fmul contract float %x, %x
  %result = fsub contract float %product, %y
  store float %result, ptr %a
  ret void
}

;--- fma.ll
define ptx_kernel void @k(ptr %a, float %x, float %y) {
  %minus = fneg float %y
  %result = call float @llvm.fma(float %x, float %x, float %minus)
  store float %result, ptr %a
  ret void
}

;--- stored.ll
define ptx_kernel void @k(ptr %a, float %x, float %y) {
  %product = fmul contract float %x, %x
  store float %product, ptr %a
  %reloaded = load float, ptr %a
  %result = fsub contract float %reloaded, %y
  store float %result, ptr %a
  ret void
}

;--- rounded.ll
define ptx_kernel void @k(ptr %a, float %x, float %y) {
  %product = call float @llvm.nvvm.mul.rn.f(float %x, float %x)
  %result = fsub contract float %product, %y
  store float %result, ptr %a
  ret void
}

;--- apart.ll
define ptx_kernel void @k(ptr %a, float %x, float %y) {
  %product = fmul contract float %x, %x
  store float %product, ptr %a
  br label %next
next:
  %result = fsub contract float %product, %y
  store float %result, ptr %a
  ret void
}

;--- choice.ll
define ptx_kernel void @k(ptr %a, float %x, float %minus.x) {
  %once = fmul contract float %x, %x
  %negative = fmul contract float %x, %minus.x
  %tie = fadd contract float %once, %negative
  store float %tie, ptr %a

  %twice = fmul contract float %x, %x
  %negative.2 = fmul contract float %x, %minus.x
  %second = fadd contract float %twice, %negative.2
  %a.1 = getelementptr float, ptr %a, i64 1
  store float %second, ptr %a.1
  %a.2 = getelementptr float, ptr %a, i64 2
  store float %twice, ptr %a.2
  ret void
}
