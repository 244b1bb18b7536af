target triple = "x86_64-pc-windows-msvc"

define void @f() personality ptr @__CxxFrameHandler3 {
entry:
  %x = alloca i32, align 4
  store i32 0, ptr %x, align 4
  invoke void @work() to label %done unwind label %try
try:
  %s = catchswitch within none [label %catch] unwind label %outer
catch:
  %c = catchpad within %s [ptr null, i32 64, ptr null]
  store i32 1, ptr %x, align 4
  invoke void @work() [ "funclet"(token %c) ] to label %0 unwind label %outer
outer:
  %o = cleanuppad within none []
  %stored = load i32, ptr %x, align 4
  call void @look(i32 %stored) [ "funclet"(token %o) ]
  cleanupret from %o unwind to caller
done:
  ret void
0:
  catchret from %c to label %done
}

declare void @work()
declare void @look(i32) nounwind
declare i32 @__CxxFrameHandler3(...)
