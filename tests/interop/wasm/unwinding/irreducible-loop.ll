; The loop of %left and %right is entered at either, and a catch enters it once more.
define void @circle(i1 %starts_left) personality ptr @__CxxFrameHandler3 {
entry:
  %slot = alloca i32
  br i1 %starts_left, label %left, label %right
left:
  %a = phi i32 [ 10, %entry ], [ %b.next, %test ]
  %a.next = add i32 %a, 1
  invoke void @step(i32 %a) to label %right unwind label %dispatch
right:
  %b = phi i32 [ 11, %entry ], [ %a.next, %left ], [ 13, %catch ]
  %b.next = add i32 %b, 1
  invoke void @step(i32 %b) to label %test unwind label %cleanup
test:
  %goes_on = icmp slt i32 %b, 14
  br i1 %goes_on, label %left, label %done
dispatch:
  %try = catchswitch within none [label %catch] unwind label %cleanup
catch:
  %pad = catchpad within %try [ptr @int, i32 0, ptr %slot]
  %caught = load i32, ptr %slot
  %negated = sub i32 0, %caught
  call void @say(i32 %negated) [ "funclet"(token %pad) ]
  catchret from %pad to label %right
cleanup:
  %cleanup.pad = cleanuppad within none []
  call void @say(i32 100) [ "funclet"(token %cleanup.pad) ]
  cleanupret from %cleanup.pad unwind to caller
done:
  ret void
}

define void @subject() {
  call void @circle(i1 true)
  call void @circle(i1 false)
  ret void
}
