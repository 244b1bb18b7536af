; passes: expand-intrinsics
; Only the marker is still invoked, so one pad goes.
declare i32 @__CxxFrameHandler3(...)
declare i32 @work(i32)
declare void @look(i32) nounwind

declare void @llvm.donothing()
declare void @llvm.seh.scope.begin()
define void @f() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @llvm.donothing() to label %next unwind label %lost
next:
  invoke void @llvm.seh.scope.begin() to label %done unwind label %cleanup
lost:
  %unused = cleanuppad within none []
  cleanupret from %unused unwind label %cleanup
cleanup:
  %x = phi i32 [ 1, %next ], [ 2, %lost ]
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
done:
  ret void
}
