; The only way into the loop is by unwinding, and so is its back edge.
define void @subject() personality ptr @__CxxFrameHandler3 {
entry:
  %slot = alloca i32
  invoke void @throw(i32 1, ptr @int.info) to label %never unwind label %dispatch
dispatch:
  %try = catchswitch within none [label %catch] unwind label %cleanup
catch:
  %pad = catchpad within %try [ptr @int, i32 0, ptr %slot]
  %caught = load i32, ptr %slot
  %negated = sub i32 0, %caught
  call void @say(i32 %negated) [ "funclet"(token %pad) ]
  catchret from %pad to label %body
body:
  %next = add i32 %caught, 1
  invoke void @step(i32 %next) to label %test unwind label %dispatch
test:
  %goes_on = icmp slt i32 %next, 4
  br i1 %goes_on, label %again, label %done
again:
  invoke void @throw(i32 %next, ptr @int.info) to label %never unwind label %dispatch
cleanup:
  %cleanup.pad = cleanuppad within none []
  call void @say(i32 100) [ "funclet"(token %cleanup.pad) ]
  cleanupret from %cleanup.pad unwind to caller
never:
  unreachable
done:
  ret void
}
