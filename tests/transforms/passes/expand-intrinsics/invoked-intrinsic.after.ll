target triple = "x86_64-pc-windows-msvc"

declare i32 @__CxxFrameHandler3(...)
declare i32 @work(i32)
declare void @look(i32) nounwind
declare void @llvm.donothing()
declare void @llvm.seh.scope.begin()

define void @f() personality ptr @__CxxFrameHandler3 {
entry:
  call void @llvm.donothing()
  br label %next
next:
  invoke void @llvm.seh.scope.begin() to label %done unwind label %cleanup
cleanup:
  %x = phi i32 [ 1, %next ]
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
done:
  ret void
}
