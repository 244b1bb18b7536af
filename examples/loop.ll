; Blocks, branches and phis, with no exceptions yet. In C it would be:
;
;     for (int a = 0, b = 1, next; a < 10; next = a + b, a = b, b = next) printf("%d\n", a);
;
; The file names no triple, so --target chooses the machine.

@format = private constant [4 x i8] c"%d\0A\00"

declare i32 @printf(ptr, ...)

define i32 @main() {
entry:
  br label %test

test:                                   ; a phi takes the value paired with the block just left
  %a = phi i32 [ 0, %entry ], [ %b, %body ]
  %b = phi i32 [ 1, %entry ], [ %next, %body ]
  %more = icmp slt i32 %a, 10
  br i1 %more, label %body, label %done

body:
  call i32 (ptr, ...) @printf(ptr @format, i32 %a)
  %next = add i32 %a, %b
  br label %test

done:
  ret i32 0
}
