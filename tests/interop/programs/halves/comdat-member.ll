; The other members of a COMDAT are kept or dropped with its key, whoever compiled the copy.
$k = comdat any
@member = linkonce_odr global i32 7, comdat($k)
define linkonce_odr i32 @k() comdat { %v = load i32, ptr @member  ret i32 %v }
declare i32 @other()
@f = private constant [7 x i8] c"%d %d\0A\00"
declare i32 @printf(ptr, ...)
define i32 @main() { %a = call i32 @k()  %b = call i32 @other()
 call i32 (ptr, ...) @printf(ptr @f, i32 %a, i32 %b)
 ret i32 0 }
