; passes: separate-parents
; Both %left and %right unwind to %inner, so each gets a copy of it as its child.
define void @f() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @work() to label %next unwind label %left
next:
  invoke void @work() to label %done unwind label %right
left:
  %l = cleanuppad []
  invoke void @work() to label %never unwind label %inner
right:
  %r = cleanuppad []
  invoke void @work() to label %never unwind label %inner
inner:
  %i = cleanuppad []
  call void @look(i32 1)
  unreachable
never:
  unreachable
done:
  ret void
}

declare void @work()
declare void @look(i32) nounwind
declare i32 @__CxxFrameHandler3(...)
