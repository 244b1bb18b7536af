; passes: invoke-in-funclets
; What the call in the catch throws goes to %outer, which reads what the catch has stored.
define void @f() personality ptr @__CxxFrameHandler3 {
entry:
  %x = alloca i32
  store i32 0, ptr %x
  invoke void @work() to label %done unwind label %try
try:
  %s = catchswitch within none [label %catch] unwind label %outer
catch:
  %c = catchpad within %s [ptr null, i32 64, ptr null]
  store i32 1, ptr %x
  call void @work() [ "funclet"(token %c) ]
  catchret from %c to label %done
outer:
  %o = cleanuppad within none []
  %stored = load i32, ptr %x
  call void @look(i32 %stored) [ "funclet"(token %o) ]
  cleanupret from %o unwind to caller
done:
  ret void
}

declare void @work()
declare void @look(i32) nounwind
declare i32 @__CxxFrameHandler3(...)
