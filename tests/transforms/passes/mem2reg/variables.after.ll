target triple = "x86_64-pc-windows-msvc"

declare i32 @__CxxFrameHandler3(...)
declare i32 @work(i32)
declare void @look(i32) nounwind
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)

define i32 @f() personality ptr @__CxxFrameHandler3 {
entry:
  %a = invoke i32 @work(i32 0) to label %second unwind label %dispatch
second:
  %b = invoke i32 @work(i32 0) to label %done unwind label %dispatch
dispatch:
  %x = phi i32 [ 1, %entry ], [ %a, %second ]
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %catch = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %catch to label %done
done:
  %x.1 = phi i32 [ %a, %second ], [ %x, %handler ]
  ret i32 %x.1
}
