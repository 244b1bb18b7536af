; The cleanup of step 2 lies within the try of %around, but must go on to the caller.
define void @subject() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @step(i32 1) to label %second unwind label %around
second:
  invoke void @step(i32 2) to label %third unwind label %own
own:
  %own.pad = cleanuppad within none []
  call void @say(i32 200) [ "funclet"(token %own.pad) ]
  cleanupret from %own.pad unwind to caller
third:
  invoke void @step(i32 3) to label %done unwind label %around
around:
  %around.pad = cleanuppad within none []
  call void @say(i32 100) [ "funclet"(token %around.pad) ]
  cleanupret from %around.pad unwind to caller
done:
  ret void
}
