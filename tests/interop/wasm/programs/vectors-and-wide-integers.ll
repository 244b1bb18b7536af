; Vectors and wide integers in arguments, results, memory, phis and a catch.
@memory = internal global <8 x i32> <i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8>
@wide = internal global i128 -170141183460469231731687303715884105727

declare i32 @llvm.vector.reduce.add.v4i32(<4 x i32>)
declare i128 @llvm.ctpop.i128(i128)
declare { i128, i1 } @llvm.umul.with.overflow.i128(i128, i128)

define void @say_wide(i128 %n) {
  %shifted = lshr i128 %n, 64
  %high = trunc i128 %shifted to i64
  %low = trunc i128 %n to i64
  call void @say_long(i64 %high)
  call void @say_long(i64 %low)
  ret void
}

define <4 x i32> @mix(<4 x i32> %a, <8 x i32> %b) {
  %odd = shufflevector <8 x i32> %b, <8 x i32> poison, <4 x i32> <i32 7, i32 5, i32 3, i32 1>
  %product = mul <4 x i32> %a, %odd
  ret <4 x i32> %product
}

define <3 x double> @halve(<3 x i8> %bytes) {
  %reals = sitofp <3 x i8> %bytes to <3 x double>
  %halves = fmul <3 x double> %reals, splat (double 0.5)
  ret <3 x double> %halves
}

define i256 @power(i128 %base, i32 %exponent) {
entry:
  %wide = zext i128 %base to i256
  br label %loop
loop:
  %so_far = phi i256 [ 1, %entry ], [ %product, %loop ]
  %left = phi i32 [ %exponent, %entry ], [ %fewer, %loop ]
  %product = mul i256 %so_far, %wide
  %fewer = sub i32 %left, 1
  %is_done = icmp eq i32 %fewer, 0
  br i1 %is_done, label %done, label %loop
done:
  ret i256 %product
}

define void @integers(i128 %n, i72 %odd) {
  %large = call i256 @power(i128 1000000007, i32 8)
  %quotient = udiv i256 %large, 340282366920938463463374607431768211507
  %narrow = trunc i256 %quotient to i128
  call void @say_wide(i128 %narrow)
  %extended = sext i72 %odd to i128
  %remainder = srem i128 %n, %extended
  call void @say_wide(i128 %remainder)
  %ones = call i128 @llvm.ctpop.i128(i128 %narrow)
  call void @say_wide(i128 %ones)
  %pair = call { i128, i1 } @llvm.umul.with.overflow.i128(i128 %n, i128 %ones)
  %overflows = extractvalue { i128, i1 } %pair, 1
  %flag = zext i1 %overflows to i32
  call void @say(i32 %flag)
  %real = sitofp i128 %narrow to double
  call void @say_double(double %real)
  %back = fptosi double %real to i128
  call void @say_wide(i128 %back)
  ret void
}

define i32 @main() personality ptr @__CxxFrameHandler3 {
entry:
  %n = load i128, ptr @wide
  call void @integers(i128 %n, i72 -1000000000000000000007)
  %eight = load <8 x i32>, ptr @memory
  %mixed = call <4 x i32> @mix(<4 x i32> <i32 1, i32 -10, i32 100, i32 1000>, <8 x i32> %eight)
  store <4 x i32> %mixed, ptr @memory
  %halves = call <3 x double> @halve(<3 x i8> <i8 1, i8 2, i8 -3>)
  invoke void @throw(i32 1, ptr @int.info) to label %done unwind label %dispatch
dispatch:
  %try = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %try [ptr @int, i32 0, ptr null]
  %sum = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %mixed) [ "funclet"(token %pad) ]
  call void @say(i32 %sum) [ "funclet"(token %pad) ]
  call void @say_wide(i128 %n) [ "funclet"(token %pad) ]
  catchret from %pad to label %done
done:
  %last = extractelement <3 x double> %halves, i32 2
  call void @say_double(double %last)
  %bytes = load <16 x i8>, ptr @memory
  %signs = icmp slt <16 x i8> %bytes, zeroinitializer
  %mask = bitcast <16 x i1> %signs to i16
  %mask.wide = zext i16 %mask to i32
  call void @say(i32 %mask.wide)
  ret i32 0
}
