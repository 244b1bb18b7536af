target triple = "x86_64-pc-windows-msvc"

define internal i32 @sum(i32 %same, i32 %other) {
entry:
  %result = add i32 7, %other
  ret i32 %result
}

define i32 @f() {
entry:
  %first = call i32 @sum(i32 7, i32 1)
  %second = call i32 @sum(i32 7, i32 %first)
  ret i32 %second
}
