; passes: demote
; An argument, the result of an invoke and a sum cross; %field is recomputed and %kept stays.
declare i32 @__CxxFrameHandler3(...)
declare i32 @work(i32)
declare void @look(i32) nounwind

define i32 @f(i32 %n) personality ptr @__CxxFrameHandler3 {
entry:
  %pair = alloca [2 x i32]
  %field = getelementptr i8, ptr %pair, i64 4
  %kept = add i32 %n, 1
  %first = invoke i32 @work(i32 0) to label %loop unwind label %cleanup
loop:
  %second = invoke i32 @work(i32 1) to label %loop unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %catch = catchpad within %switch [ptr null, i32 64, ptr null]
  %product = mul i32 %n, %n
  %sum = add i32 %product, %first
  store i32 %sum, ptr %field
  catchret from %catch to label %done
done:
  %result = phi i32 [ %sum, %handler ]
  %total = add i32 %result, %kept
  ret i32 %total
cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
}
