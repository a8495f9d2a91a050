; Arithmetic with a stated rounding fuses with nothing, however it is spelled.
; With x = 1 + e, x * x - 1 is 2e + e * e fused and 2e rounded.
;
; RUN: gpuopt-exec %s %s 'h=f16[5] halves<<<1,1>>>(h, 1.015625) print(h)' \
; RUN:   'p=f16[4] pairs<<<1,1>>>(p, {1.015625, 3}) print(p)' \
; RUN:   'b=bf16[5] bfloats<<<1,1>>>(b, 1.0625, 1.0e-30) print(b)' \
; RUN:   'f=f32[5] floats<<<1,1>>>(f, 1.000244140625) print(f)' \
; RUN:   'd=f64[2] doubles<<<1,1>>>(d, 1.000000007450580596923828125) print(d)' \
; RUN:   | FileCheck %s --match-full-lines

; CHECK: h: 0.03125 0.03125 0.0314941406 -0.0314941406 -0
define ptx_kernel void @halves(ptr %out, half %x) {
  %product = call half asm "mul.rn.f16 $0, $1, $2;", "=h,h,h"(half %x, half %x)
  %a = call half asm "{sub.f16 $0,$1,$2;\0A}", "=h,h,h"(half %product, half 1.0)
  %free = call half asm "{mul.f16 $0,$1,$2;\0A}", "=h,h,h"(half %x, half %x)
  %b = call half asm "add.rn.f16 $0, $1, $2;", "=h,h,h"(half %free, half -1.0)
  %c = call half @llvm.fma(half %x, half %x, half -1.0)
  %d = call half asm "{.reg .b16 t; neg.f16 t, $1; fma.rn.f16 $0, t, $2, $3;}", "=h,h,h,h"(half %x, half %x, half 1.0)
  %e = call half asm "mul.rn.f16 $0, $1, $2;", "=h,h,h"(half %x, half -0.0)
  call void @put.f16(ptr %out, i64 0, half %a)
  call void @put.f16(ptr %out, i64 1, half %b)
  call void @put.f16(ptr %out, i64 2, half %c)
  call void @put.f16(ptr %out, i64 3, half %d)
  call void @put.f16(ptr %out, i64 4, half %e)
  ret void
}

; CHECK: p: 0.015625 6 0.0158691406 6
define ptx_kernel void @pairs(ptr %out, <2 x half> %x) {
  %product = call i32 asm "mul.rn.f16x2 $0, $1, $2;", "=r,r,r"(<2 x half> %x, <2 x half> %x)
  %a = call <2 x half> asm "sub.rn.f16x2 $0, $1, $2;", "=r,r,r"(i32 %product, <2 x half> %x)
  store <2 x half> %a, ptr %out
  %minus = fneg <2 x half> %x
  %b = call <2 x half> @llvm.fma(<2 x half> %x, <2 x half> %x, <2 x half> %minus)
  %second = getelementptr half, ptr %out, i64 2
  store <2 x half> %b, ptr %second
  ret void
}

; The square lies halfway between two numbers, so an FMA that went through a
; wider type would lose the tiny addend and round down.
; CHECK: b: 1.125 1.1328125 1.1328125 -1.0625 1.1328125
define ptx_kernel void @bfloats(ptr %out, bfloat %x, bfloat %tiny) {
  %a = call bfloat asm "mul.rn.bf16 $0, $1, $2;", "=h,h,h"(bfloat %x, bfloat %x)
  %b = call bfloat asm "fma.rn.bf16 $0, $1, $2, $3;", "=h,h,h,h"(bfloat %x, bfloat %x, bfloat %tiny)
  %c = call bfloat @llvm.fma(bfloat %x, bfloat %x, bfloat %tiny)
  %d = call bfloat asm "neg.bf16 $0, $1;", "=h,h"(bfloat %x)
  store bfloat %a, ptr %out
  %out.1 = getelementptr bfloat, ptr %out, i64 1
  store bfloat %b, ptr %out.1
  %out.2 = getelementptr bfloat, ptr %out, i64 2
  store bfloat %c, ptr %out.2
  %out.3 = getelementptr bfloat, ptr %out, i64 3
  store bfloat %d, ptr %out.3

  %pair = insertelement <2 x bfloat> zeroinitializer, bfloat %x, i64 1
  %addend = insertelement <2 x bfloat> zeroinitializer, bfloat %tiny, i64 1
  %fused = call <2 x bfloat> @llvm.fma(<2 x bfloat> %pair, <2 x bfloat> %pair, <2 x bfloat> %addend)
  %e = extractelement <2 x bfloat> %fused, i64 1
  %out.4 = getelementptr bfloat, ptr %out, i64 4
  store bfloat %e, ptr %out.4
  ret void
}

; A product without flags does fuse, unless the sum shows contraction to be off.
; CHECK: f: 0.00048828125 0.00048828125 0.00048828125 0.000488340855 0.00048828125
define ptx_kernel void @floats(ptr %out, float %x) {
  %product = fmul contract float %x, %x
  %a = call float @llvm.nvvm.add.rn.f(float %product, float -1.0)
  %b = call float @llvm.nvvm.add.rn.ftz.f(float %product, float -1.0)
  %c = call float asm "sub.rn.f32 $0, $1, $2;", "=f,f,f"(float %product, float 1.0)
  %flagless = fmul float %x, %x
  %d = fadd contract float %flagless, -1.0
  %e = fadd float %flagless, -1.0
  call void @put.f32(ptr %out, i64 0, float %a)
  call void @put.f32(ptr %out, i64 1, float %b)
  call void @put.f32(ptr %out, i64 2, float %c)
  call void @put.f32(ptr %out, i64 3, float %d)
  call void @put.f32(ptr %out, i64 4, float %e)
  ret void
}

; CHECK: d: 1.4901161193847656e-08 1.4901161249358807e-08
define ptx_kernel void @doubles(ptr %out, double %x) {
  %product = call double @llvm.nvvm.mul.rn.d(double %x, double %x)
  %a = call double @llvm.nvvm.add.rn.d(double %product, double -1.0)
  store double %a, ptr %out
  %b = call double asm "fma.rn.f64 $0, $1, $1, 0dBFF0000000000000;", "=d,d"(double %x)
  %out.1 = getelementptr double, ptr %out, i64 1
  store double %b, ptr %out.1
  ret void
}

define void @put.f16(ptr %out, i64 %index, half %value) {
  %place = getelementptr half, ptr %out, i64 %index
  store half %value, ptr %place
  ret void
}

define void @put.f32(ptr %out, i64 %index, float %value) {
  %place = getelementptr float, ptr %out, i64 %index
  store float %value, ptr %place
  ret void
}
