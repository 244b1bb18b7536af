declare void @f()
declare void @g()
declare void @release() nounwind
declare i32 @__CxxFrameHandler3(...)

define void @shared() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @f() to label %done unwind label %try
try:
  %t = catchpad [ptr null, i32 64, ptr null] to label %catch unwind label %end
catch:
  invoke void @g() to label %leave unwind label %cleanup
leave:
  catchret %t to label %done
end:
  catchendpad unwind to caller
done:
  invoke void @g() to label %exit unwind label %cleanup
cleanup:
  %c = cleanuppad []
  call void @release()
  cleanupret %c unwind to caller
exit:
  ret void
}
