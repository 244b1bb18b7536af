; Profiling finds its counters by a 64-bit distance from one section to another, in either direction.
target triple = "x86_64-pc-windows-msvc"

@before = private global i32 11, section ".lprfc$M"
@after = private global i32 22, section ".lprfe$M"
@back = global i64 sub (i64 ptrtoint (ptr @before to i64), i64 ptrtoint (ptr @back to i64)), section ".lprfd$M"
@forth = global i64 sub (i64 ptrtoint (ptr @after to i64), i64 ptrtoint (ptr @forth to i64)), section ".lprfd$M"
@format = private constant [7 x i8] c"%d %d\0A\00"

declare i32 @printf(ptr, ...)

; COFF has only a 32-bit relocation for a distance, but the high half must be right too.
define i32 @follow(ptr %from) noinline {
  %distance = load volatile i64, ptr %from
  %to = getelementptr i8, ptr %from, i64 %distance
  %number = load i32, ptr %to
  ret i32 %number
}

define i32 @main() {
  %first = call i32 @follow(ptr @back)
  %second = call i32 @follow(ptr @forth)
  call i32 (ptr, ...) @printf(ptr @format, i32 %first, i32 %second)
  ret i32 0
}
