; passes: cut-exits
; The inner cleanup can neither return, nor end the catch, nor call on its behalf.
declare i32 @__CxxFrameHandler3(...)
declare i32 @work(i32)
declare void @look(i32) nounwind

define void @f(i32 %n) personality ptr @__CxxFrameHandler3 {
entry:
  %a = invoke i32 @work(i32 0) to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %catch = catchpad within %switch [ptr null, i32 64, ptr null]
  %b = invoke i32 @work(i32 1) [ "funclet"(token %catch) ] to label %leave unwind label %cleanup
cleanup:
  %pad = cleanuppad within %catch []
  switch i32 %n, label %resume [ i32 0, label %return
                                 i32 1, label %leave
                                 i32 2, label %borrow ]
return:
  ret void
borrow:
  call void @look(i32 2) [ "funclet"(token %catch) ]
  br label %resume
resume:
  call void @look(i32 3)
  cleanupret from %pad unwind to caller
leave:
  catchret from %catch to label %done
done:
  ret void
}
