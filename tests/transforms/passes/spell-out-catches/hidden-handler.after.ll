target triple = "x86_64-pc-windows-msvc"

@int = external global i8

define void @f() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @work() to label %done unwind label %try
try:
  %s = catchswitch within none [label %all] unwind to caller
all:
  %a = catchpad within %s [ptr null, i32 64, ptr null]
  catchret from %a to label %done
done:
  ret void
}

declare void @work()
declare i32 @__CxxFrameHandler3(...)
