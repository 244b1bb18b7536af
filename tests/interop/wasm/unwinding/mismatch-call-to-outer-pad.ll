; The try of %inner spans steps 1 to 3, but step 2 must unwind to %outer.
define void @subject() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @step(i32 1) to label %second unwind label %inner
second:
  invoke void @step(i32 2) to label %third unwind label %outer
third:
  invoke void @step(i32 3) to label %done unwind label %inner
inner:
  %inner.pad = cleanuppad within none []
  call void @say(i32 100) [ "funclet"(token %inner.pad) ]
  cleanupret from %inner.pad unwind label %outer
outer:
  %outer.pad = cleanuppad within none []
  call void @say(i32 200) [ "funclet"(token %outer.pad) ]
  cleanupret from %outer.pad unwind to caller
done:
  ret void
}
