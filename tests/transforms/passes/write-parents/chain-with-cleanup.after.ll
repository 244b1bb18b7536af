target triple = "x86_64-pc-windows-msvc"

@int = external global i8

define void @f() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @work() to label %done unwind label %first
first:
  %0 = catchswitch within none [label %first.1, label %second] unwind to caller
first.body:
  invoke void @work() [ "funclet"(token %a) ] to label %first.done unwind label %cleanup
first.done:
  catchret from %a to label %done
cleanup:
  %c = cleanuppad within %a []
  call void @look(i32 1) [ "funclet"(token %c) ]
  cleanupret from %c unwind to caller
second.body:
  catchret from %b to label %done
done:
  ret void
first.1:
  %a = catchpad within %0 [ptr @int, i32 0, ptr null]
  br label %first.body
second:
  %b = catchpad within %0 [ptr null, i32 64, ptr null]
  br label %second.body
}

declare void @work()
declare void @look(i32) nounwind
declare i32 @__CxxFrameHandler3(...)
