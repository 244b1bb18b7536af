; A linkonce function with no COMDAT gives way to a plain definition.
define linkonce i32 @k() { ret i32 1 }
@f = private constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)
define i32 @main() { %a = call i32 @k()
 call i32 (ptr, ...) @printf(ptr @f, i32 %a)
 ret i32 0 }
