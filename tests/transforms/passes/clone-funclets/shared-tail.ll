; passes: clone-funclets
; The parent and a cleanup share %tail and %loud. The call that can throw stays with the parent.
declare i32 @__CxxFrameHandler3(...)
declare i32 @work(i32)
declare void @look(i32) nounwind

define void @f(i1 %c) personality ptr @__CxxFrameHandler3 {
entry:
  %a = invoke i32 @work(i32 0) to label %tail unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  br label %tail
tail:
  %x = phi i32 [ 1, %entry ], [ 2, %cleanup ]
  call void @look(i32 %x)
  br i1 %c, label %loud, label %exit
loud:
  %b = call i32 @work(i32 %x)
  br label %exit
exit:
  %y = phi i32 [ %x, %tail ], [ %b, %loud ]
  call void @look(i32 %y)
  ret void
}
