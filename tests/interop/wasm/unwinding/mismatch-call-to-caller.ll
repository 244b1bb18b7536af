; The try spans steps 1 to 3, but step 2 must unwind to the caller.
define void @subject() personality ptr @__CxxFrameHandler3 {
entry:
  %slot = alloca i32
  invoke void @step(i32 1) to label %second unwind label %cleanup
second:
  call void @step(i32 2)
  invoke void @step(i32 3) to label %done unwind label %cleanup
cleanup:
  %cleanup.pad = cleanuppad within none []
  call void @say(i32 100) [ "funclet"(token %cleanup.pad) ]
  cleanupret from %cleanup.pad unwind label %dispatch
dispatch:
  %try = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %try [ptr @int, i32 0, ptr %slot]
  %caught = load i32, ptr %slot
  %negated = sub i32 0, %caught
  call void @say(i32 %negated) [ "funclet"(token %pad) ]
  catchret from %pad to label %done
done:
  ret void
}
