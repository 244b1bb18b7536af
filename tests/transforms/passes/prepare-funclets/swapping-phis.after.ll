target triple = "x86_64-pc-windows-msvc"

declare i32 @__CxxFrameHandler3(...)
declare i32 @work(i32)
declare void @look(i32) nounwind

define i32 @f() personality ptr @__CxxFrameHandler3 {
entry:
  %x.slot = alloca i32, align 4
  %y.slot = alloca i32, align 4
  %y.slot.1 = alloca i32, align 4
  %x.slot.1 = alloca i32, align 4
  store i32 1, ptr %x.slot.1, align 4
  store i32 2, ptr %y.slot.1, align 4
  %a = invoke i32 @work(i32 0) to label %never unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %catch = catchpad within %switch [ptr null, i32 64, ptr null]
  %y = load i32, ptr %y.slot.1, align 4
  store i32 %y, ptr %y.slot, align 4
  %x = load i32, ptr %x.slot.1, align 4
  store i32 %x, ptr %x.slot, align 4
  catchret from %catch to label %retry
retry:
  %y.1 = load i32, ptr %y.slot, align 4
  store i32 %y.1, ptr %x.slot.1, align 4
  %x.1 = load i32, ptr %x.slot, align 4
  store i32 %x.1, ptr %y.slot.1, align 4
  %b = invoke i32 @work(i32 1) to label %done unwind label %dispatch
done:
  %x.2 = load i32, ptr %x.slot, align 4
  ret i32 %x.2
never:
  unreachable
}
