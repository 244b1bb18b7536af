; rustc writes such a variable for each thread_local that a library exports. It holds the address
; of the first value, from which each thread's copy is made.
@value = thread_local global i32 7
@"\01__imp_value" = global ptr @value
@format = private constant [7 x i8] c"%d %d\0A\00"

declare i32 @printf(ptr, ...)

define i32 @main() {
  store volatile i32 8, ptr @value
  %address = load volatile ptr, ptr @"\01__imp_value"
  %first = load i32, ptr %address
  %own = load volatile i32, ptr @value
  call i32 (ptr, ...) @printf(ptr @format, i32 %first, i32 %own)
  ret i32 0
}
