; An exception leaves a running catch, through a cleanup within it and one around it.
define void @subject() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 1, ptr @int.info) to label %done unwind label %dispatch
dispatch:
  %try = catchswitch within none [label %catch] unwind label %outer
catch:
  %pad = catchpad within %try [ptr @int, i32 0, ptr null]
  invoke void @step(i32 2) [ "funclet"(token %pad) ] to label %second unwind label %inner
second:
  invoke void @step(i32 3) [ "funclet"(token %pad) ] to label %third unwind label %outer
third:
  invoke void @step(i32 4) [ "funclet"(token %pad) ] to label %leave unwind label %inner
leave:
  catchret from %pad to label %done
inner:
  %inner.pad = cleanuppad within %pad []
  call void @say(i32 100) [ "funclet"(token %inner.pad) ]
  cleanupret from %inner.pad unwind label %outer
outer:
  %outer.pad = cleanuppad within none []
  call void @say(i32 200) [ "funclet"(token %outer.pad) ]
  cleanupret from %outer.pad unwind to caller
done:
  call void @step(i32 5)
  ret void
}
