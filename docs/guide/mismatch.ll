; @first and @third unwind to the cleanup, but @second, between them, unwinds to the caller.
declare i32 @__CxxFrameHandler3(...)
declare void @first()
declare void @second()
declare void @third()
declare void @tidy() nounwind

define void @work() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @first() to label %next unwind label %cleanup

next:
  call void @second()
  invoke void @third() to label %done unwind label %cleanup

cleanup:
  %pad = cleanuppad within none []
  call void @tidy() [ "funclet"(token %pad) ]
  cleanupret from %pad unwind to caller

done:
  ret void
}
