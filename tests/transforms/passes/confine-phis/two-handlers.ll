; passes: confine-phis
; The phi of the catchswitch is used where its two handlers meet again.
define i32 @f() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @work() to label %next unwind label %try
next:
  invoke void @work() to label %done unwind label %try
try:
  %x = phi i32 [ 1, %entry ], [ 2, %next ]
  %s = catchswitch within none [label %one, label %two] unwind to caller
one:
  %a = catchpad within %s [ptr @int, i32 0, ptr null]
  catchret from %a to label %join
two:
  %b = catchpad within %s [ptr @long, i32 0, ptr null]
  catchret from %b to label %join
join:
  ret i32 %x
done:
  ret i32 0
}

declare void @work()
declare i32 @__CxxFrameHandler3(...)
@int = external global i8
@long = external global i8
