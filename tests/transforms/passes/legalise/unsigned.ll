; passes: legalise
; The processor converts only signed integers.
define double @f(i64 %n) {
entry:
  %real = uitofp i64 %n to double
  ret double %real
}

define i32 @g(double %real) {
entry:
  %n = fptoui double %real to i32
  ret i32 %n
}
