target triple = "x86_64-pc-windows-msvc"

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
  invoke void @work() to label %never.1 unwind label %inner.1
inner:
  %i = cleanuppad []
  call void @look(i32 1)
  unreachable
never:
  unreachable
done:
  ret void
never.1:
  unreachable
inner.1:
  %i.1 = cleanuppad []
  call void @look(i32 1)
  unreachable
}

declare void @work()
declare void @look(i32) nounwind
declare i32 @__CxxFrameHandler3(...)
