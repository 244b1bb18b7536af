; The try of step 2 lies within that of %around, but what its catch does not take must go to the caller.
define void @subject() personality ptr @__CxxFrameHandler3 {
entry:
  %slot = alloca i32
  invoke void @step(i32 1) to label %second unwind label %around
second:
  invoke void @step(i32 2) to label %third unwind label %dispatch
dispatch:
  %try = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %try [ptr @int, i32 0, ptr %slot]
  %caught = load i32, ptr %slot
  %negated = sub i32 0, %caught
  call void @say(i32 %negated) [ "funclet"(token %pad) ]
  catchret from %pad to label %third
third:
  invoke void @step(i32 3) to label %done unwind label %around
around:
  %around.pad = cleanuppad within none []
  call void @say(i32 100) [ "funclet"(token %around.pad) ]
  cleanupret from %around.pad unwind to caller
done:
  ret void
}
