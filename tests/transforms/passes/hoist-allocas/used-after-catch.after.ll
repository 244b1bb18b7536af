target triple = "x86_64-pc-windows-msvc"

define void @f() personality ptr @__CxxFrameHandler3 {
entry:
  %a = alloca i32, align 4
  invoke void @work() to label %done unwind label %try
try:
  %s = catchswitch within none [label %catch] unwind to caller
catch:
  %c = catchpad within %s [ptr null, i32 64, ptr null]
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
