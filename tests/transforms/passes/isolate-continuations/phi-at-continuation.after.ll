target triple = "x86_64-pc-windows-msvc"

define i32 @f() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @work() to label %join unwind label %try
try:
  %s = catchswitch within none [label %catch] unwind to caller
catch:
  %c = catchpad within %s [ptr null, i32 64, ptr null]
  catchret from %c to label %continuation
join:
  %x = phi i32 [ 1, %entry ], [ 2, %continuation ]
  ret i32 %x
continuation:
  br label %join
}

declare void @work()
declare i32 @__CxxFrameHandler3(...)
