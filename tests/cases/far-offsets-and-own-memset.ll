; A global's address with an offset near 2 GiB does not wrap, and an internal function that is called
; memset is not taken for the library's.
target triple = "x86_64-pc-windows-msvc"

@text = private constant [4 x i8] c"%d\0A\00"
@numbers = global [4 x i32] [i32 1, i32 2, i32 3, i32 4]
@far = global i64 2147483648
@bytes = global [300 x i8] zeroinitializer

declare i32 @printf(ptr, ...)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define internal void @memset(i32 %number) {
  call i32 (ptr, ...) @printf(ptr @text, i32 %number)
  ret void
}

define i32 @main() {
  %up = load volatile i64, ptr @far
  %second.at = getelementptr i8, ptr getelementptr (i8, ptr @numbers, i64 -2147483644), i64 %up
  %second = load i32, ptr %second.at
  call void @memset(i32 %second)
  %down = sub i64 12, %up
  %third.at = getelementptr i8, ptr getelementptr (i8, ptr @numbers, i64 2147483644), i64 %down
  %third = load i32, ptr %third.at
  call void @memset(i32 %third)
  call void @llvm.memset.p0.i64(ptr @bytes, i8 5, i64 300, i1 false)
  %byte = load volatile i8, ptr @bytes
  %wide = zext i8 %byte to i32
  call void @memset(i32 %wide)
  ret i32 0
}
