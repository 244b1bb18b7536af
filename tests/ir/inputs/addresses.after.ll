target triple = "x86_64-pc-windows-msvc"

%Node = type { i8, ptr, [4 x i16] }

@field = global ptr getelementptr (i8, ptr @node, i64 22)
@cast = global ptr @variadic
@number = global i64 ptrtoint (ptr getelementptr (i8, ptr @node, i64 -3) to i64)
@size = global i64 24
@fixed = global ptr inttoptr (i64 4294967295 to ptr)
@node = global %Node { i8 1, ptr @node, [4 x i16] zeroinitializer }

declare i32 @variadic(ptr, ...)

define ptr @walk(ptr %n, i32 %i, i64 %j) {
entry:
  %0 = ptrtoint ptr @node to i32
  br label %first
second:
  %1 = sext i32 %i to i64
  %2 = mul i64 %1, 24
  %3 = getelementptr i8, ptr %n, i64 %2
  %4 = mul i64 %j, 2
  %5 = getelementptr i8, ptr %3, i64 %4
  %element = getelementptr i8, ptr %5, i64 16
  %low = add i32 %0, %i
  ret ptr %element
first:
  br label %second
}

define i8 @paths({ i32, [2 x i8] } %whole) {
entry:
  %0 = extractvalue { i32, [2 x i8] } %whole, 1
  %1 = insertvalue [2 x i8] %0, i8 7, 0
  %changed = insertvalue { i32, [2 x i8] } %whole, [2 x i8] %1, 1
  %2 = extractvalue { i32, [2 x i8] } %changed, 1
  %part = extractvalue [2 x i8] %2, 1
  ret i8 %part
}
