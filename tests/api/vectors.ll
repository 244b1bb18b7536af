; Vectors, wide integers and what came with them, for rebuilding through ehc.h.
target triple = "x86_64-pc-windows-msvc"

@mask = global <5 x i1> <i1 true, i1 false, i1 true, i1 true, i1 false>
@odd = global { i8, <3 x i24> } { i8 1, <3 x i24> <i24 -1, i24 2, i24 3> }
@pointers = global <2 x ptr> <ptr @mask, ptr getelementptr (i8, ptr @odd, i32 16)>
@large = global i200 -803469022129495137770981046170581301261101496891396417650687
@distances = constant { i64, i64, i32 } {
  i64 sub (i64 ptrtoint (ptr @mask to i64), i64 ptrtoint (ptr @distances to i64)),
  i64 sub (i64 ptrtoint (ptr @odd to i64), i64 ptrtoint (ptr @large to i64)),
  i32 trunc (i64 sub (i64 ptrtoint (ptr @mask to i64), i64 ptrtoint (ptr @large to i64)) to i32) }

declare coldcc void @rare(<2 x i64>)
declare <4 x float> @llvm.fabs.v4f32(<4 x float>)
declare i32 @llvm.vector.reduce.add.v4i32(<4 x i32>)

define tailcc i32 @lanes(<4 x float> %reals, <4 x i32> %numbers, i8 %index, ptr %base) {
  %sizes = call <4 x float> @llvm.fabs.v4f32(<4 x float> %reals)
  %is.small = fcmp olt <4 x float> %sizes, splat (float 1.5)
  %bits = bitcast <4 x i1> %is.small to i4
  %chosen = select <4 x i1> %is.small, <4 x i32> %numbers, <4 x i32> <i32 1, i32 undef, i32 3, i32 4>
  %lane = extractelement <4 x i32> %chosen, i8 %index
  %changed = insertelement <4 x i32> %chosen, i32 %lane, i64 3
  %mixed = shufflevector <4 x i32> %changed, <4 x i32> %numbers, <3 x i32> <i32 7, i32 poison, i32 0>
  %places = getelementptr i16, ptr %base, <3 x i32> %mixed
  store <3 x ptr> %places, ptr %base
  call coldcc void @rare(<2 x i64> zeroinitializer)
  %sum = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %changed)
  ret i32 %sum
}

define i300 @wide(i300 %number) {
entry:
  %product = mul i300 %number, -1606938044258990275541962092341162602522202993782792835301377
  switch i300 %product, label %other [i300 u0x100000000000000000000000000000000000000001, label %entry.case]
entry.case:
  ret i300 -1
other:
  ret i300 %product
}
