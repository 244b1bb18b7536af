; passes: simplify-cleanups
; The empty cleanup goes, and the two that always run together become one.
define void @f() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @work() to label %done unwind label %empty
empty:
  %e = cleanuppad within none []
  cleanupret from %e unwind label %first
first:
  %a = cleanuppad within none []
  call void @look(i32 1) [ "funclet"(token %a) ]
  cleanupret from %a unwind label %second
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
