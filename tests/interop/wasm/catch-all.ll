; Not even a catch of everything takes what the host throws. The cleanup still runs.
define void @subject() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @step(i32 1) to label %done unwind label %dispatch
dispatch:
  %try = catchswitch within none [label %catch] unwind label %cleanup
catch:
  %pad = catchpad within %try [ptr null, i32 64, ptr null]
  catchret from %pad to label %done
cleanup:
  %cleanup.pad = cleanuppad within none []
  call void @say(i32 100) [ "funclet"(token %cleanup.pad) ]
  cleanupret from %cleanup.pad unwind to caller
done:
  ret void
}
