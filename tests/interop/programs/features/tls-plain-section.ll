; A thread_local in the plain section ".tls" has its own value, and leaves the others theirs.
@a = thread_local global i32 11, section ".tls"
@b = thread_local global i32 22
@f = private constant [7 x i8] c"%d %d\0A\00"
declare i32 @printf(ptr, ...)
define i32 @main() {
  %a = load i32, ptr @a
  %b = load i32, ptr @b
  call i32 (ptr, ...) @printf(ptr @f, i32 %a, i32 %b)
  ret i32 0
}
