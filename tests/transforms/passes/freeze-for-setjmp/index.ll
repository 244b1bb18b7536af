; passes: freeze-for-setjmp
; %near is used only beside its definition, and what %fixed is made of cannot change.
declare i32 @setjmp(ptr) returns_twice
declare void @look(i32, i32, i32)

define void @f(ptr %buffer, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %mark]
  %near = mul i32 %i, 3
  %far = add i32 %near, 2
  %fixed = add i32 %n, 2
  br label %mark
mark:
  %next = add i32 %i, 1
  %again = call i32 @setjmp(ptr %buffer)
  call void @look(i32 %far, i32 %fixed, i32 %next)
  br label %loop
}
