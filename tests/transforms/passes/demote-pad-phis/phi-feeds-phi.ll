; passes: demote-pad-phis
; Both phis share one slot, and %third need not store 2 again.
declare i32 @__CxxFrameHandler3(...)
declare i32 @work(i32)
declare void @look(i32) nounwind

define void @f() personality ptr @__CxxFrameHandler3 {
entry:
  %a = invoke i32 @work(i32 0) to label %second unwind label %inner
second:
  %b = invoke i32 @work(i32 0) to label %third unwind label %inner
third:
  %c = invoke i32 @work(i32 0) to label %fourth unwind label %inner
fourth:
  %d = invoke i32 @work(i32 0) to label %done unwind label %outer
inner:
  %x = phi i32 [ 1, %entry ], [ 2, %second ], [ 2, %third ]
  %switch = catchswitch within none [label %handler] unwind label %outer
handler:
  %catch = catchpad within %switch [ptr null, i32 64, ptr null]
  call void @look(i32 %x)
  catchret from %catch to label %done
outer:
  %y = phi i32 [ %x, %inner ], [ 3, %fourth ]
  %pad = cleanuppad within none []
  call void @look(i32 %y)
  cleanupret from %pad unwind to caller
done:
  ret void
}
