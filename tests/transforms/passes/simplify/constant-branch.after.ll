target triple = "x86_64-pc-windows-msvc"

define i32 @f(i32 %n) {
entry:
  %sum = add i32 %n, 6
  ret i32 %sum
}

declare void @look(i32) nounwind
