target triple = "x86_64-pc-windows-msvc"

declare i32 @__CxxFrameHandler3(...)
declare i32 @work(i32)
declare void @look(i32) nounwind

define void @f(i1 %c) personality ptr @__CxxFrameHandler3 {
entry:
  %a = invoke i32 @work(i32 0) to label %tail unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  br label %tail.1
tail:
  %x = phi i32 [ 1, %entry ]
  call void @look(i32 %x)
  br i1 %c, label %loud, label %exit
loud:
  %b = call i32 @work(i32 %x)
  br label %exit
exit:
  %y = phi i32 [ %x, %tail ], [ %b, %loud ]
  call void @look(i32 %y)
  ret void
tail.1:
  %x.1 = phi i32 [ 2, %cleanup ]
  call void @look(i32 %x.1)
  br i1 %c, label %loud.1, label %exit.1
loud.1:
  unreachable
exit.1:
  %y.1 = phi i32 [ %x.1, %tail.1 ]
  call void @look(i32 %y.1)
  ret void
}
