target triple = "x86_64-pc-windows-msvc"

define void @f() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @work() to label %next unwind label %first
next:
  invoke void @work() to label %done unwind label %second
first:
  %a = cleanuppad within none []
  call void @look(i32 1) [ "funclet"(token %a) ]
  cleanupret from %a unwind to caller
second:
  %b = cleanuppad within none []
  call void @look(i32 2) [ "funclet"(token %b) ]
  cleanupret from %b unwind to caller
done:
  ret void
}

declare void @work()
declare void @look(i32) nounwind
declare i32 @__CxxFrameHandler3(...)
