; passes: prepare-funclets
; Two phis swap, and %x is still needed after the stores for the next throw.
declare i32 @__CxxFrameHandler3(...)
declare i32 @work(i32)
declare void @look(i32) nounwind

define i32 @f() personality ptr @__CxxFrameHandler3 {
entry:
  %a = invoke i32 @work(i32 0) to label %never unwind label %dispatch
dispatch:
  %x = phi i32 [ 1, %entry ], [ %y, %retry ]
  %y = phi i32 [ 2, %entry ], [ %x, %retry ]
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %catch = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %catch to label %retry
retry:
  %b = invoke i32 @work(i32 1) to label %done unwind label %dispatch
done:
  ret i32 %x
never:
  unreachable
}
