; passes: hoist-allocas
; The memory is used once the catch has ended, so it moves to the frame.
define void @f() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @work() to label %done unwind label %try
try:
  %s = catchswitch within none [label %catch] unwind to caller
catch:
  %c = catchpad within %s [ptr null, i32 64, ptr null]
  %a = alloca i32
  catchret from %c to label %after
after:
  call void @keep(ptr %a)
  br label %done
done:
  ret void
}

declare void @work()
declare void @keep(ptr) nounwind
declare i32 @__CxxFrameHandler3(...)
