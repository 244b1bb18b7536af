target triple = "x86_64-pc-windows-msvc"

define void @f() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @work() to label %done unwind label %first
first:
  %a = cleanuppad within none []
  call void @look(i32 1) [ "funclet"(token %a) ]
  br label %second
second:
  call void @look(i32 2) [ "funclet"(token %a) ]
  cleanupret from %a unwind to caller
done:
  ret void
}

declare void @work()
declare void @look(i32) nounwind
declare i32 @__CxxFrameHandler3(...)
