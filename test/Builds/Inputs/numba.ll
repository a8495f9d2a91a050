; What column.py prints with numba-cuda 0.30.4.
; ModuleID = "column$1"
target triple = "nvptx64-nvidia-cuda"
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"

@"_ZN08NumbaEnv8__main__6columnB2v1B72cw51cXTLSUwv1sDUaKthqaNgoKmjgOR3W3CwAkMXLaJtQYkOIgxJU0gCqOkELKEJAA_3d_3dE10float32_2a10float32_2ai" = common global i8* null
define void @"_ZN8__main__6columnB2v1B72cw51cXTLSUwv1sDUaKthqaNgoKmjgOR3W3CwAkMXLaJtQYkOIgxJU0gCqOkELKEJAA_3d_3dE10float32_2a10float32_2ai"(float* %"y", float* %"a", i32 %"n")
{
entry:
  %"y.1" = alloca float*
  store float* null, float** %"y.1"
  %"a.1" = alloca float*
  store float* null, float** %"a.1"
  %"n.1" = alloca i32
  store i32 0, i32* %"n.1"
  %"i" = alloca i64
  store i64 0, i64* %"i"
  %".25" = alloca {i32, i32, i32}
  store {i32, i32, i32} zeroinitializer, {i32, i32, i32}* %".25"
  %".35" = alloca {i32, i32, i32}
  store {i32, i32, i32} zeroinitializer, {i32, i32, i32}* %".35"
  %".39" = alloca {i32*, i32, i32, i32*}
  store {i32*, i32, i32, i32*} zeroinitializer, {i32*, i32, i32, i32*}* %".39"
  %".48" = alloca i32
  store i32 0, i32* %".48"
  %".51" = alloca i32
  store i32 0, i32* %".51"
  %"$phi74.0" = alloca {i32*, i32, i32, i32*}
  store {i32*, i32, i32, i32*} zeroinitializer, {i32*, i32, i32, i32*}* %"$phi74.0"
  %".90" = alloca {i32, i1}
  store {i32, i1} zeroinitializer, {i32, i1}* %".90"
  %".93" = alloca {i32*, i32, i32, i32*}
  store {i32*, i32, i32, i32*} zeroinitializer, {i32*, i32, i32, i32*}* %".93"
  %".119" = alloca {i32, i1}
  store {i32, i1} zeroinitializer, {i32, i1}* %".119"
  %".125" = alloca {i32, i1}
  store {i32, i1} zeroinitializer, {i32, i1}* %".125"
  %"$74for_iter.3" = alloca i1
  store i1 0, i1* %"$74for_iter.3"
  %"$phi76.1" = alloca i32
  store i32 0, i32* %"$phi76.1"
  br label %"B0"
B0:
  store float* %"y", float** %"y.1"
  store float* %"a", float** %"a.1"
  store i32 %"n", i32* %"n.1"
  %".12" = trunc i64 1 to i32
  %".13" = call i32 @"llvm.nvvm.read.ptx.sreg.tid.x"()
  %".14" = sext i32 %".13" to i64
  %".15" = call i32 @"llvm.nvvm.read.ptx.sreg.ntid.x"()
  %".16" = sext i32 %".15" to i64
  %".17" = call i32 @"llvm.nvvm.read.ptx.sreg.ctaid.x"()
  %".18" = sext i32 %".17" to i64
  %".19" = mul i64 %".16", %".18"
  %".20" = add i64 %".19", %".14"
  %".22" = load i64, i64* %"i"
  store i64 %".20", i64* %"i"
  %".24" = load i32, i32* %"n.1"
  store {i32, i32, i32} zeroinitializer, {i32, i32, i32}* %".25"
  %".28" = getelementptr inbounds {i32, i32, i32}, {i32, i32, i32}* %".25", i32 0, i32 0
  store i32 0, i32* %".28"
  %".30" = getelementptr inbounds {i32, i32, i32}, {i32, i32, i32}* %".25", i32 0, i32 1
  store i32 %".24", i32* %".30"
  %".32" = getelementptr inbounds {i32, i32, i32}, {i32, i32, i32}* %".25", i32 0, i32 2
  store i32 1, i32* %".32"
  %".34" = load {i32, i32, i32}, {i32, i32, i32}* %".25"
  store {i32, i32, i32} zeroinitializer, {i32, i32, i32}* %".35"
  store {i32, i32, i32} %".34", {i32, i32, i32}* %".35"
  store {i32*, i32, i32, i32*} zeroinitializer, {i32*, i32, i32, i32*}* %".39"
  %".42" = getelementptr inbounds {i32, i32, i32}, {i32, i32, i32}* %".35", i32 0, i32 0
  %".43" = load i32, i32* %".42"
  %".44" = getelementptr inbounds {i32, i32, i32}, {i32, i32, i32}* %".35", i32 0, i32 1
  %".45" = load i32, i32* %".44"
  %".46" = getelementptr inbounds {i32, i32, i32}, {i32, i32, i32}* %".35", i32 0, i32 2
  %".47" = load i32, i32* %".46"
  store i32 %".43", i32* %".48"
  %".53" = getelementptr inbounds {i32*, i32, i32, i32*}, {i32*, i32, i32, i32*}* %".39", i32 0, i32 0
  store i32* %".48", i32** %".53"
  %".55" = getelementptr inbounds {i32*, i32, i32, i32*}, {i32*, i32, i32, i32*}* %".39", i32 0, i32 1
  store i32 %".45", i32* %".55"
  %".57" = getelementptr inbounds {i32*, i32, i32, i32*}, {i32*, i32, i32, i32*}* %".39", i32 0, i32 2
  store i32 %".47", i32* %".57"
  %".59" = getelementptr inbounds {i32*, i32, i32, i32*}, {i32*, i32, i32, i32*}* %".39", i32 0, i32 3
  store i32* %".51", i32** %".59"
  %".61" = sub i32 %".45", %".43"
  %".62" = icmp sgt i32 %".61", 0
  %".63" = icmp sgt i32 %".47", 0
  %".64" = xor i1 %".62", %".63"
  %".65" = icmp eq i32 %".47", 0
  br i1 %".65", label %"B0.if", label %"B0.endif", !prof !1
B74:
  %".89" = load {i32*, i32, i32, i32*}, {i32*, i32, i32, i32*}* %"$phi74.0"
  store {i32, i1} zeroinitializer, {i32, i1}* %".90"
  store {i32*, i32, i32, i32*} zeroinitializer, {i32*, i32, i32, i32*}* %".93"
  store {i32*, i32, i32, i32*} %".89", {i32*, i32, i32, i32*}* %".93"
  %".97" = getelementptr inbounds {i32*, i32, i32, i32*}, {i32*, i32, i32, i32*}* %".93", i32 0, i32 3
  %".98" = load i32*, i32** %".97"
  %".99" = load i32, i32* %".98"
  %".100" = icmp sgt i32 %".99", 0
  %".101" = getelementptr inbounds {i32, i1}, {i32, i1}* %".90", i32 0, i32 1
  store i1 %".100", i1* %".101"
  br i1 %".100", label %"B74.if", label %"B74.endif"
B76:
  %".139" = load i1, i1* %"$74for_iter.3"
  store i1 0, i1* %"$74for_iter.3"
  %".141" = load i32, i32* %"$phi76.1"
  %".142" = load i32, i32* %"$phi76.1"
  store i32 0, i32* %"$phi76.1"
  %".144" = load float*, float** %"y.1"
  %".145" = load i64, i64* %"i"
  %".146" = getelementptr float, float* %".144", i64 %".145"
  %".147" = load float, float* %".146"
  %".148" = load i32, i32* %"n.1"
  %".149" = sext i32 %".141" to i64
  %".150" = sext i32 %".148" to i64
  %".151" = mul nsw i64 %".149", %".150"
  %".152" = load i64, i64* %"i"
  %".153" = add nsw i64 %".151", %".152"
  %".154" = load float*, float** %"a.1"
  %".155" = getelementptr float, float* %".154", i64 %".153"
  %".156" = load float, float* %".155"
  %".157" = fadd float %".147", %".156"
  %".158" = load float*, float** %"y.1"
  %".159" = load i64, i64* %"i"
  %".160" = getelementptr float, float* %".158", i64 %".159"
  store float %".157", float* %".160"
  br label %"B74"
B136:
  %".163" = load float*, float** %"y.1"
  store float* null, float** %"y.1"
  %".165" = load i32, i32* %"n.1"
  store i32 0, i32* %"n.1"
  %".167" = load i64, i64* %"i"
  store i64 0, i64* %"i"
  %".169" = load float*, float** %"a.1"
  store float* null, float** %"a.1"
  %".171" = load i32, i32* %"$phi76.1"
  store i32 0, i32* %"$phi76.1"
  %".173" = load {i32*, i32, i32, i32*}, {i32*, i32, i32, i32*}* %"$phi74.0"
  store {i32*, i32, i32, i32*} zeroinitializer, {i32*, i32, i32, i32*}* %"$phi74.0"
  %".175" = load i1, i1* %"$74for_iter.3"
  store i1 0, i1* %"$74for_iter.3"
  ret void
B0.if:
  ret void
B0.endif:
  br i1 %".64", label %"B0.endif.if", label %"B0.endif.else"
B0.endif.if:
  %".69" = getelementptr inbounds {i32*, i32, i32, i32*}, {i32*, i32, i32, i32*}* %".39", i32 0, i32 3
  %".70" = load i32*, i32** %".69"
  store i32 0, i32* %".70"
  br label %"B0.endif.endif"
B0.endif.else:
  %".73" = srem i32 %".61", %".47"
  %".74" = sub i32 0, %".73"
  %".75" = select  i1 %".62", i32 %".73", i32 %".74"
  %".76" = icmp sgt i32 %".75", 0
  %".77" = sdiv i32 %".61", %".47"
  %".78" = select  i1 %".76", i32 1, i32 0
  %".79" = add i32 %".77", %".78"
  %".80" = getelementptr inbounds {i32*, i32, i32, i32*}, {i32*, i32, i32, i32*}* %".39", i32 0, i32 3
  %".81" = load i32*, i32** %".80"
  store i32 %".79", i32* %".81"
  br label %"B0.endif.endif"
B0.endif.endif:
  %".84" = load {i32*, i32, i32, i32*}, {i32*, i32, i32, i32*}* %".39"
  %".86" = load {i32*, i32, i32, i32*}, {i32*, i32, i32, i32*}* %"$phi74.0"
  store {i32*, i32, i32, i32*} %".84", {i32*, i32, i32, i32*}* %"$phi74.0"
  br label %"B74"
B74.if:
  %".104" = getelementptr inbounds {i32*, i32, i32, i32*}, {i32*, i32, i32, i32*}* %".93", i32 0, i32 0
  %".105" = load i32*, i32** %".104"
  %".106" = load i32, i32* %".105"
  %".107" = getelementptr inbounds {i32, i1}, {i32, i1}* %".90", i32 0, i32 0
  store i32 %".106", i32* %".107"
  %".109" = sub nsw i32 %".99", 1
  store i32 %".109", i32* %".98"
  %".111" = getelementptr inbounds {i32*, i32, i32, i32*}, {i32*, i32, i32, i32*}* %".93", i32 0, i32 2
  %".112" = load i32, i32* %".111"
  %".113" = add i32 %".106", %".112"
  %".114" = getelementptr inbounds {i32*, i32, i32, i32*}, {i32*, i32, i32, i32*}* %".93", i32 0, i32 0
  %".115" = load i32*, i32** %".114"
  store i32 %".113", i32* %".115"
  br label %"B74.endif"
B74.endif:
  %".118" = load {i32, i1}, {i32, i1}* %".90"
  store {i32, i1} zeroinitializer, {i32, i1}* %".119"
  store {i32, i1} %".118", {i32, i1}* %".119"
  %".123" = getelementptr inbounds {i32, i1}, {i32, i1}* %".119", i32 0, i32 0
  %".124" = load i32, i32* %".123"
  store {i32, i1} zeroinitializer, {i32, i1}* %".125"
  store {i32, i1} %".118", {i32, i1}* %".125"
  %".129" = getelementptr inbounds {i32, i1}, {i32, i1}* %".125", i32 0, i32 1
  %".130" = load i1, i1* %".129"
  %".132" = load i1, i1* %"$74for_iter.3"
  store i1 %".130", i1* %"$74for_iter.3"
  %".135" = load i32, i32* %"$phi76.1"
  store i32 %".124", i32* %"$phi76.1"
  %".137" = load i1, i1* %"$74for_iter.3"
  br i1 %".137", label %"B76", label %"B136"
}

declare i32 @"llvm.nvvm.read.ptx.sreg.tid.x"()

declare i32 @"llvm.nvvm.read.ptx.sreg.ntid.x"()

declare i32 @"llvm.nvvm.read.ptx.sreg.ctaid.x"()

@"llvm.used" = appending global [1 x i8*] [i8* bitcast (void (float*, float*, i32)* @"_ZN8__main__6columnB2v1B72cw51cXTLSUwv1sDUaKthqaNgoKmjgOR3W3CwAkMXLaJtQYkOIgxJU0gCqOkELKEJAA_3d_3dE10float32_2a10float32_2ai" to i8*)], section "llvm.metadata"
!nvvmir.version = !{ !0 }
!nvvm.annotations = !{ !2 }
!0 = !{ i32 2, i32 0, i32 3, i32 2 }
!1 = !{ !"branch_weights", i32 1, i32 99 }
!2 = !{ void (float*, float*, i32)* @"_ZN8__main__6columnB2v1B72cw51cXTLSUwv1sDUaKthqaNgoKmjgOR3W3CwAkMXLaJtQYkOIgxJU0gCqOkELKEJAA_3d_3dE10float32_2a10float32_2ai", !"kernel", i32 1 }
