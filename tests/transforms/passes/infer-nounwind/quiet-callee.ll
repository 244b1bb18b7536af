; passes: infer-nounwind
; @quiet cannot throw, so its invoke becomes a call, the pad goes, and @f cannot throw either.
define void @quiet() {
entry:
  call void @look(i32 1)
  ret void
}

define void @f() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @quiet() to label %done unwind label %pad
pad:
  %t = cleanuppad within none []
  call void @work() [ "funclet"(token %t) ]
  cleanupret from %t unwind to caller
done:
  ret void
}

declare void @work()
declare void @look(i32) nounwind
declare i32 @__CxxFrameHandler3(...)
