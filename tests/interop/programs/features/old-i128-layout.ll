; The data layout of clang 14 aligns an i128 to 8 bytes, and its offsetof and sizeof count on that.
target datalayout = "e-m:w-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-windows-msvc19.20.0"

%tagged = type { i32, i128 }

@both = global [2 x %tagged] [%tagged { i32 1, i128 2 }, %tagged { i32 3, i128 4 }], align 16
@format = private constant [7 x i8] c"%d %d\0A\00"

declare i32 @printf(i8*, ...)

; Prints how far an address is from the start of the array, and the number that is there.
define void @show(i32* %at) noinline {
  %start = ptrtoint [2 x %tagged]* @both to i32
  %end = ptrtoint i32* %at to i32
  %offset = sub i32 %end, %start
  %number = load i32, i32* %at
  call i32 (i8*, ...) @printf(i8* getelementptr ([7 x i8], [7 x i8]* @format, i32 0, i32 0), i32 %offset, i32 %number)
  ret void
}

define i32 @main() {
  %wide = getelementptr [2 x %tagged], [2 x %tagged]* @both, i32 0, i32 0, i32 1
  %low = bitcast i128* %wide to i32*
  call void @show(i32* %low)
  call void @show(i32* getelementptr ([2 x %tagged], [2 x %tagged]* @both, i32 0, i32 1, i32 0))
  ret i32 0
}
