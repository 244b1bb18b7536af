; The functions that x86-ir-conventions.ll calls.
target triple = "i686-pc-windows-msvc"
define coldcc i32 @cold(i32 %a, i32 %b) #0 {
  %r = sub i32 %a, %b
  ret i32 %r
}
define fastcc i32 @fast(double %a, i32 %b) #0 {
  %c = fptosi double %a to i32
  %r = add i32 %c, %b
  ret i32 %r
}
define i32 @reg(double inreg %a, i32 %b) #0 {
  %c = fptosi double %a to i32
  %r = add i32 %c, %b
  ret i32 %r
}
define i32 @wide(i32 %b, i128 %a) #0 {
  %s = lshr i128 %a, 64
  %c = trunc i128 %s to i32
  %r = add i32 %c, %b
  ret i32 %r
}
attributes #0 = { "target-features"="+sse2" }
