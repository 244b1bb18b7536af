declare void @f()
declare void @report()
declare i32 @__CxxFrameHandler3(...)

define void @guarded() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @f() to label %done unwind label %dispatch
dispatch:
  %try = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %try [ptr null, i32 64, ptr null]
  call void @report()
  catchret from %pad to label %done
done:
  ret void
}
