target triple = "x86_64-pc-windows-msvc"

declare i32 @__CxxFrameHandler3(...)
declare i32 @work(i32)
declare void @look(i32) nounwind

define i32 @f(i32 %n) personality ptr @__CxxFrameHandler3 {
entry:
  %sum.slot = alloca i32, align 4
  %first.slot = alloca i32, align 4
  %n.slot = alloca i32, align 4
  %pair = alloca [2 x i32], align 4
  store i32 %n, ptr %n.slot, align 4
  %field = getelementptr i8, ptr %pair, i64 4
  %kept = add i32 %n, 1
  %first = invoke i32 @work(i32 0) to label %0 unwind label %cleanup
loop:
  %second = invoke i32 @work(i32 1) to label %loop unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %catch = catchpad within %switch [ptr null, i32 64, ptr null]
  %n.1 = load i32, ptr %n.slot, align 4
  %product = mul i32 %n.1, %n.1
  %first.1 = load i32, ptr %first.slot, align 4
  %sum = add i32 %product, %first.1
  store i32 %sum, ptr %sum.slot, align 4
  %field.1 = getelementptr i8, ptr %pair, i64 4
  store i32 %sum, ptr %field.1, align 4
  catchret from %catch to label %continuation
done:
  %result = phi i32 [ %sum.1, %continuation ]
  %total = add i32 %result, %kept
  ret i32 %total
cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
continuation:
  %sum.1 = load i32, ptr %sum.slot, align 4
  br label %done
0:
  store i32 %first, ptr %first.slot, align 4
  br label %loop
}
