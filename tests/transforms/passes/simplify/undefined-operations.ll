; passes: simplify
; A division by zero and a shift by the whole width have no value to fold to.
define void @f(ptr %p) {
entry:
  %udiv = udiv i8 7, 0
  store volatile i8 %udiv, ptr %p
  %urem = urem i33 7, 0
  store volatile i33 %urem, ptr %p
  %sdiv = sdiv i64 7, 0
  store volatile i64 %sdiv, ptr %p
  %srem = srem i128 7, 0
  store volatile i128 %srem, ptr %p
  %shl = shl i8 7, 8
  store volatile i8 %shl, ptr %p
  ret void
}
