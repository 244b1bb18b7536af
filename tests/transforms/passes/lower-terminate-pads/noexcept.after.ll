target triple = "x86_64-pc-windows-msvc"

define void @f() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @work() to label %done unwind label %pad
pad:
  %0 = cleanuppad []
  call void @terminate()
  unreachable
done:
  ret void
}

declare void @work()
declare void @terminate()
declare i32 @__CxxFrameHandler3(...)
