target triple = "x86_64-pc-windows-msvc"

declare i32 @setjmp(ptr) returns_twice
declare void @look(i32, i32, i32)

define void @f(ptr %buffer, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %1, %mark ]
  %near = mul i32 %i, 3
  %far = add i32 %near, 2
  %0 = freeze i32 %far
  %fixed = add i32 %n, 2
  br label %mark
mark:
  %next = add i32 %i, 1
  %1 = freeze i32 %next
  %again = call i32 @setjmp(ptr %buffer)
  call void @look(i32 %0, i32 %fixed, i32 %1)
  br label %loop
}
