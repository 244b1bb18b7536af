; Structs and arrays as arguments, results, constants, phis and members of each other.
%Inner = type { i8, i64, double }
%Outer = type { i1, %Inner, [3 x i16], ptr }

@seven = internal global i32 7
@kept = internal global %Outer zeroinitializer

declare { i32, i1 } @llvm.umul.with.overflow.i32(i32, i32)
declare { i64, i1 } @llvm.smul.with.overflow.i64(i64, i64)

define void @show(%Outer %outer) {
  %flag = extractvalue %Outer %outer, 0
  %flag.wide = zext i1 %flag to i32
  call void @say(i32 %flag.wide)
  %inner = extractvalue %Outer %outer, 1
  %byte = extractvalue %Inner %inner, 0
  %byte.wide = sext i8 %byte to i32
  call void @say(i32 %byte.wide)
  %long = extractvalue %Inner %inner, 1
  call void @say_long(i64 %long)
  %double = extractvalue %Outer %outer, 1, 2
  call void @say_double(double %double)
  %short = extractvalue %Outer %outer, 2, 2
  %short.wide = zext i16 %short to i32
  call void @say(i32 %short.wide)
  %pointer = extractvalue %Outer %outer, 3
  %pointee = load i32, ptr %pointer
  call void @say(i32 %pointee)
  ret void
}

; The old value is used after the new one is made from it.
define %Outer @change(i64 %n, %Outer %old) {
  %first = insertvalue %Outer %old, i64 %n, 1, 1
  %second = insertvalue %Outer %first, i16 -2, 2, 2
  %third = insertvalue %Outer %second, i1 false, 0
  call void @show(%Outer %old)
  call void @show(%Outer %first)
  ret %Outer %third
}

define [2 x i32] @fibonacci(i32 %n) {
entry:
  %is_first = icmp eq i32 %n, 0
  br i1 %is_first, label %first, label %later
first:
  ret [2 x i32] [i32 0, i32 1]
later:
  %fewer = sub i32 %n, 1
  %pair = call [2 x i32] @fibonacci(i32 %fewer)
  %a = extractvalue [2 x i32] %pair, 0
  %b = extractvalue [2 x i32] %pair, 1
  %sum = add i32 %a, %b
  %half = insertvalue [2 x i32] undef, i32 %b, 0
  %whole = insertvalue [2 x i32] %half, i32 %sum, 1
  ret [2 x i32] %whole
}

define void @swap(i32 %rounds) {
entry:
  br label %loop
loop:
  %left = phi { i32 } [ { i32 1 }, %entry ], [ %right, %loop ]
  %right = phi { i32 } [ zeroinitializer, %entry ], [ %left, %loop ]
  %done = phi i32 [ 1, %entry ], [ %more, %loop ]
  %is_second = icmp eq i32 %done, 2
  %chosen = select i1 %is_second, { i32 } %right, { i32 } %left
  %frozen = freeze { i32 } %chosen
  %n = extractvalue { i32 } %frozen, 0
  call void @say(i32 %n)
  %more = add i32 %done, 1
  %goes_on = icmp ult i32 %done, %rounds
  br i1 %goes_on, label %loop, label %exit
exit:
  %last = extractvalue { i32 } %left, 0
  call void @say(i32 %last)
  ret void
}

define void @multiply(i32 %a, i32 %b) {
  %pair = call { i32, i1 } @llvm.umul.with.overflow.i32(i32 %a, i32 %b)
  %product = extractvalue { i32, i1 } %pair, 0
  %overflows = extractvalue { i32, i1 } %pair, 1
  %flag = zext i1 %overflows to i32
  call void @say(i32 %product)
  call void @say(i32 %flag)
  %long = zext i32 %a to i64
  %large = shl i64 %long, 31
  %long.pair = call { i64, i1 } @llvm.smul.with.overflow.i64(i64 %large, i64 %long)
  %long.overflows = extractvalue { i64, i1 } %long.pair, 1
  %long.flag = zext i1 %long.overflows to i32
  call void @say(i32 %long.flag)
  ret void
}

define i32 @main() personality ptr @__CxxFrameHandler3 {
entry:
  %changed = invoke %Outer @change(i64 -5000000000, %Outer { i1 true, %Inner { i8 -3, i64 4, double 0.5 },
                                                            [3 x i16] [i16 1, i16 2, i16 3], ptr @seven })
      to label %throw unwind label %dispatch
throw:
  store %Outer %changed, ptr @kept
  %loaded = load %Outer, ptr @kept
  store i64 99, ptr getelementptr (%Outer, ptr @kept, i32 0, i32 1, i32 1)
  invoke void @throw(i32 1, ptr @int.info) to label %rest unwind label %dispatch
dispatch:
  %seen = phi %Outer [ undef, %entry ], [ %loaded, %throw ]
  %try = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %try [ptr @int, i32 0, ptr null]
  call void @show(%Outer %seen) [ "funclet"(token %pad) ]
  catchret from %pad to label %rest
rest:
  %pair = call [2 x i32] @fibonacci(i32 20)
  %number = extractvalue [2 x i32] %pair, 0
  call void @say(i32 %number)
  call void @swap(i32 4)
  call void @multiply(i32 6, i32 7)
  call void @multiply(i32 -1, i32 513)
  ret i32 0
}
