target triple = "x86_64-pc-windows-msvc"

declare i32 @__CxxFrameHandler3(...)
declare i32 @work(i32)
declare void @look(i32) nounwind

define void @f() personality ptr @__CxxFrameHandler3 {
entry:
  %y.slot = alloca i32, align 4
  store i32 1, ptr %y.slot, align 4
  %a = invoke i32 @work(i32 0) to label %second unwind label %inner
second:
  store i32 2, ptr %y.slot, align 4
  %b = invoke i32 @work(i32 0) to label %third unwind label %inner
third:
  %c = invoke i32 @work(i32 0) to label %fourth unwind label %inner
fourth:
  store i32 3, ptr %y.slot, align 4
  %d = invoke i32 @work(i32 0) to label %done unwind label %outer
inner:
  %switch = catchswitch within none [label %handler] unwind label %outer
handler:
  %catch = catchpad within %switch [ptr null, i32 64, ptr null]
  %x = load i32, ptr %y.slot, align 4
  call void @look(i32 %x)
  catchret from %catch to label %done
outer:
  %pad = cleanuppad within none []
  %y = load i32, ptr %y.slot, align 4
  call void @look(i32 %y)
  cleanupret from %pad unwind to caller
done:
  ret void
}
