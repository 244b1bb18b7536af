; passes: simplify
; A branch on a constant goes, with the code that it never takes, and the blocks that are left merge.
define i32 @f(i32 %n) {
entry:
  %six = mul i32 2, 3
  %unused = add i32 %n, 1
  %is.six = icmp eq i32 %six, 6
  br i1 %is.six, label %yes, label %no
yes:
  %sum = add i32 %n, %six
  br label %join
no:
  call void @look(i32 %n)
  br label %join
join:
  %result = phi i32 [ %sum, %yes ], [ 0, %no ]
  ret i32 %result
}

declare void @look(i32) nounwind
