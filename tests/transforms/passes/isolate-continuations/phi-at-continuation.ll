; passes: isolate-continuations
; The catch goes on at a block that has a phi and another predecessor.
define i32 @f() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @work() to label %join unwind label %try
try:
  %s = catchswitch within none [label %catch] unwind to caller
catch:
  %c = catchpad within %s [ptr null, i32 64, ptr null]
  catchret from %c to label %join
join:
  %x = phi i32 [ 1, %entry ], [ 2, %catch ]
  ret i32 %x
}

declare void @work()
declare i32 @__CxxFrameHandler3(...)
