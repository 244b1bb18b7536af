; A second copy of the COMDAT in comdat-member.ll.
$k = comdat any
@member = linkonce_odr global i32 7, comdat($k)
define linkonce_odr i32 @k() comdat { %v = load i32, ptr @member  ret i32 %v }
define i32 @other() { %a = call i32 @k()  ret i32 %a }
