target triple = "x86_64-pc-windows-msvc"

define void @f(ptr %p) {
entry:
  %udiv = udiv i8 7, 0
  store volatile i8 %udiv, ptr %p, align 1
  %urem = urem i33 7, 0
  store volatile i33 %urem, ptr %p, align 8
  %sdiv = sdiv i64 7, 0
  store volatile i64 %sdiv, ptr %p, align 8
  %srem = srem i128 7, 0
  store volatile i128 %srem, ptr %p, align 16
  %shl = shl i8 7, 8
  store volatile i8 %shl, ptr %p, align 1
  ret void
}
