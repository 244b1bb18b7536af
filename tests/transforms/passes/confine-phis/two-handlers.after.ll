target triple = "x86_64-pc-windows-msvc"

@int = external global i8
@long = external global i8

define i32 @f() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @work() to label %next unwind label %try
next:
  invoke void @work() to label %done unwind label %try
try:
  %x = phi i32 [ 1, %entry ], [ 2, %next ]
  %s = catchswitch within none [label %one, label %two] unwind to caller
one:
  %x.1 = phi i32 [ %x, %try ]
  %a = catchpad within %s [ptr @int, i32 0, ptr null]
  catchret from %a to label %join
two:
  %x.2 = phi i32 [ %x, %try ]
  %b = catchpad within %s [ptr @long, i32 0, ptr null]
  catchret from %b to label %join
join:
  %x.3 = phi i32 [ %x.1, %one ], [ %x.2, %two ]
  ret i32 %x.3
done:
  ret i32 0
}

declare void @work()
declare i32 @__CxxFrameHandler3(...)
