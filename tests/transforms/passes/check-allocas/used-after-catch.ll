; passes: check-allocas
; Memory of unknown size cannot move to the frame, and is gone when the catch ends.
define void @f(i32 %n) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @work() to label %done unwind label %try
try:
  %s = catchswitch within none [label %catch] unwind to caller
catch:
  %c = catchpad within %s [ptr null, i32 64, ptr null]
  %a = alloca i8, i32 %n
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
