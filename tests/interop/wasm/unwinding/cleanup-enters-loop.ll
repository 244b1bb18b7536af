; The loop has two entries, and one of them is a cleanup.
define void @subject() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @step(i32 1) to label %again unwind label %cleanup
again:
  invoke void @step(i32 2) to label %done unwind label %cleanup
cleanup:
  %cleanup.pad = cleanuppad within none []
  call void @say(i32 100) [ "funclet"(token %cleanup.pad) ]
  cleanupret from %cleanup.pad unwind label %dispatch
dispatch:
  %try = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %try [ptr @int, i32 0, ptr null]
  catchret from %pad to label %again
done:
  ret void
}
