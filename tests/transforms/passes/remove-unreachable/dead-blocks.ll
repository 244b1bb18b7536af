; passes: remove-unreachable
; A dead loop goes, and so does its entry in the phi.
define i32 @f() {
entry:
  br label %join
dead:
  %self = add i32 %self, 1
  br i1 true, label %dead, label %join
join:
  %x = phi i32 [ 1, %entry ], [ %self, %dead ]
  ret i32 %x
}
