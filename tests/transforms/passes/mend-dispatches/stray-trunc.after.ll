target triple = "x86_64-pc-windows-msvc"

declare i32 @__CxxFrameHandler3(...)
declare void @work()

define i32 @f(i64 %i) personality ptr @__CxxFrameHandler3 {
entry:
  %n = trunc i64 %i to i32
  invoke void @work() to label %done unwind label %try
try:
  %s = catchswitch within none [label %catch] unwind to caller
catch:
  %c = catchpad within %s [ptr null, i32 64, ptr null]
  catchret from %c to label %caught
caught:
  ret i32 %n
done:
  ret i32 0
}
