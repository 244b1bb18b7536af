; passes: write-parents
; A chain of catchpads becomes a catchswitch, and the cleanup inside the first catch names it.
define void @f() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @work() to label %done unwind label %first
first:
  %a = catchpad [ptr @int, i32 0, ptr null] to label %first.body unwind label %second
first.body:
  invoke void @work() to label %first.done unwind label %cleanup
first.done:
  catchret %a to label %done
cleanup:
  %c = cleanuppad []
  call void @look(i32 1)
  cleanupret %c unwind label %end
second:
  %b = catchpad [ptr null, i32 64, ptr null] to label %second.body unwind label %end
second.body:
  catchret %b to label %done
end:
  catchendpad unwind to caller
done:
  ret void
}

declare void @work()
declare void @look(i32) nounwind
declare i32 @__CxxFrameHandler3(...)
@int = external global i8
