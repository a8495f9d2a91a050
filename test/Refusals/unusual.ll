; What other front ends can produce, but CUDA hardly does.
;
; RUN: %opt -passes='gpuopt-inline,gpuopt-divide,function(gpuopt-unroll)' -gpuopt-force-unroll=2 \
; RUN:   -pass-remarks-missed=gpuopt -pass-remarks-output=%t.yaml -S %s -o %t.ll 2>&1 \
; RUN:   | FileCheck %s
; RUN: FileCheck %s --check-prefix=RECORD < %t.yaml
; RUN: gpuopt-exec %s %t.ll 'y=f32[1]:1.0e-20' 'incompatible<<<1,1>>>(y) print(y)' \
; RUN:   'a=i32[4]:iota' 'notViable<<<1,1>>>(a) print(a)' 'uncopyable<<<1,1>>>(a, 4) print(a)' \
; RUN:   | FileCheck %s --check-prefix=EXEC --match-full-lines

target triple = "nvptx64-nvidia-cuda"

define internal float @square(float %x) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %y = fmul float %x, %x
  ret float %y
}

; Inlined, the product would no longer be flushed to zero.
; CHECK: remark: unusual.cu:11:3: call not inlined: it was compiled with other options
; EXEC: y: 0
define ptx_kernel void @incompatible(ptr %y) !dbg !10 {
  %x = load float, ptr %y
  %square = call float @square(float %x), !dbg !11
  store float %square, ptr %y
  ret void
}

define internal i32 @jump() {
  indirectbr ptr blockaddress(@jump, %two), [label %one, label %two]
one:
  ret i32 1
two:
  ret i32 2
}

; CHECK: remark: unusual.cu:21:3: call not inlined: contains indirect branches
; RECORD: Name: NotViable
; EXEC: a: 2 1 2 3
define ptx_kernel void @notViable(ptr %y) !dbg !20 {
  %which = call i32 @jump(), !dbg !21
  store i32 %which, ptr %y
  ret void
}

; No block can be put on an indirect branch's edge.
; CHECK: remark: unusual.cu:31:3: division left as it was: the loop has no single entry
define ptx_kernel void @noPreheader(ptr %y, ptr %target, i32 %first, i32 %base) !dbg !30 {
entry:
  indirectbr ptr %target, [label %loop, label %exit]
loop:
  %v = phi i32 [ %first, %entry ], [ %next, %loop ]
  %next = udiv i32 %v, %base
  store i32 %v, ptr %y
  %done = icmp eq i32 %next, 0
  br i1 %done, label %exit, label %loop, !dbg !31
exit:
  ret void
}

define internal i32 @twice(i32 %x) noduplicate noinline nounwind willreturn memory(none) {
  %y = add i32 %x, %x
  ret i32 %y
}

; CHECK: remark: unusual.cu:41:3: not unrolled: the loop is not in canonical form
; EXEC: a: 0 2 4 6
define ptx_kernel void @uncopyable(ptr %a, i32 %n) !dbg !40 {
entry:
  br label %loop, !dbg !41
loop:
  %j = phi i32 [ 0, %entry ], [ %next, %loop ]
  %cell = getelementptr inbounds i32, ptr %a, i32 %j
  %x = load i32, ptr %cell
  %y = call i32 @twice(i32 %x), !dbg !41
  store i32 %y, ptr %cell
  %next = add nsw i32 %j, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: NoDebug)
!1 = !DIFile(filename: "unusual.cu", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!10 = distinct !DISubprogram(file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocation(line: 11, column: 3, scope: !10)
!20 = distinct !DISubprogram(file: !1, line: 20, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!21 = !DILocation(line: 21, column: 3, scope: !20)
!30 = distinct !DISubprogram(file: !1, line: 30, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!31 = !DILocation(line: 31, column: 3, scope: !30)
!40 = distinct !DISubprogram(file: !1, line: 40, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!41 = !DILocation(line: 41, column: 3, scope: !40)
