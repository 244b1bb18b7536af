; The memory intrinsics, narrow loads and stores, an aligned local, and a heap that has to grow.
@letters = private constant [11 x i8] c"abcdefghij\00"

declare void @llvm.memcpy.p0.p0.i32(ptr, ptr, i32, i1)
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)
declare ptr @malloc(i32)
declare void @free(ptr)

define i32 @main() {
  %text = alloca [11 x i8], align 64
  %address = ptrtoint ptr %text to i32
  %excess = and i32 %address, 63
  call void @say(i32 %excess)
  %third = getelementptr i8, ptr %text, i32 2
  call void @llvm.memcpy.p0.p0.i32(ptr %text, ptr @letters, i32 11, i1 false)
  call void @llvm.memmove.p0.p0.i64(ptr %third, ptr %text, i64 6, i1 false)
  call i32 @puts(ptr %text)
  call void @llvm.memmove.p0.p0.i64(ptr %text, ptr %third, i64 7, i1 false)
  call void @llvm.memset.p0.i32(ptr %third, i8 42, i32 3, i1 false)
  call i32 @puts(ptr %text)

  %block = call ptr @malloc(i32 40000000)
  %end = getelementptr i8, ptr %block, i32 40000000
  %word.at = getelementptr i8, ptr %end, i32 -9
  call void @llvm.memset.p0.i32(ptr %word.at, i8 -127, i32 9, i1 false)
  store i16 -2, ptr %word.at, align 1
  %word = load i64, ptr %word.at, align 1
  call void @say_long(i64 %word)
  %byte = load i8, ptr %word.at
  %signed = sext i8 %byte to i32
  call void @say(i32 %signed)
  %half = load i16, ptr %word.at, align 1
  %unsigned = zext i16 %half to i32
  call void @say(i32 %unsigned)
  call void @free(ptr %block)
  ret i32 0
}
