; passes: outline-cleanups
; The tables give a cleanup no states, so one that holds a try becomes a function.
define void @f(i32 %n) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @work() to label %done unwind label %pad
pad:
  %t = cleanuppad within none []
  invoke void @work() [ "funclet"(token %t) ] to label %end unwind label %try
try:
  %s = catchswitch within %t [label %catch] unwind to caller
catch:
  %c = catchpad within %s [ptr null, i32 64, ptr null]
  call void @look(i32 %n) [ "funclet"(token %c) ]
  catchret from %c to label %end
end:
  cleanupret from %t unwind to caller
done:
  ret void
}

declare void @work()
declare void @look(i32) nounwind
declare i32 @__CxxFrameHandler3(...)
